"""Prints all that a script is given, and calls each function with its parameters named."""

def describe(name, value):
    print("%s is %s" % (name, type(value)))
    if type(value) not in ("string", "dict"):
        for attribute in dir(value):
            print("%s.%s is %s" % (name, attribute, type(getattr(value, attribute))))

def handler_of(hook):
    def handle(*arguments):
        print("%s passes %d" % (hook, len(arguments)))
        for i, argument in enumerate(arguments):
            describe("%s argument %d" % (hook, i + 1), argument)

    return handle

def wait_briefly(wait):
    wait.sleep(ns = 1)

def draw(household, _):
    household.random(purpose = "survey")

def order(minute):
    if minute.time_s == 0:
        minute.keep_going()
        minute.command(command = {"type": "order", "area": "everywhere"})

def init(loader):
    describe("loader", loader)
    for name in dir(loader):
        if name.startswith("on_"):
            getattr(loader, name)(handler = handler_of(name))
    loader.cap_task_workers(default = 1, background = 1)
    loader.on_loop_wait(wait_briefly)
    loader.on_departure_delay(draw)
    loader.on_minute(order)
