id: surveyor
version: 1
