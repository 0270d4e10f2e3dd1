version: "2"

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/clearway-sim/clearway]

linters:
  default: standard
  enable: [depguard, errorlint, forbidigo, lll, misspell, nolintlint, revive, unconvert, usetesting]

  exclusions:
    rules:
      - linters: [forbidigo]
        path-except: ^internal/sim/
      - linters: [forbidigo]
        path: _test\.go$

  settings:
    lll:
      line-length: 120
      tab-width: 1
    misspell:
      locale: UK
      # Names that a file format or a web standard spells its own way.
      ignore-rules: [center, color]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: exported
        - name: package-comments
        - name: receiver-naming
        - name: var-naming

    # The I/O that sim could reach through packages that it may import.
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(fmt\.(Print|Scan).*|print|println|(town|scenario)\.Load)$
          msg: sim does no I/O

    # Data flows one way: scenario and geodata -> town -> sim -> results. Each layer is denied the whole module, and
    # then allowed what it may use of it. Tests may import across.
    depguard:
      rules:
        engine:
          files: ["${base-path}/engine/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/clearway-sim/clearway, desc: the engine knows nothing of cities}]
          allow:
            - github.com/clearway-sim/clearway/engine/
        city:
          files: ["${base-path}/city/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/clearway-sim/clearway, desc: what mods see rests on the engine alone}]
          allow:
            - github.com/clearway-sim/clearway/engine/
        helpers:
          files: ["${base-path}/internal/{collector,draw,exact,fault,geo,parallel,radix,tick,usage,wire,words}/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/clearway-sim/clearway, desc: a helper of every layer depends on none of them}]
          allow:
            - github.com/clearway-sim/clearway/engine/cadence$
            - github.com/clearway-sim/clearway/internal/exact$
        input:
          files: ["${base-path}/internal/{scenario,geodata}/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/clearway-sim/clearway, desc: readers of files know nothing of what comes after}]
          allow:
            - github.com/clearway-sim/clearway/internal/exact$
            - github.com/clearway-sim/clearway/internal/fault$
            - github.com/clearway-sim/clearway/internal/geo$
            - github.com/clearway-sim/clearway/internal/geodata/
            - github.com/clearway-sim/clearway/internal/scenario
            - github.com/clearway-sim/clearway/internal/words$
        town:
          files: ["${base-path}/internal/town/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/clearway-sim/clearway, desc: town comes before sim and results}]
          allow:
            - github.com/clearway-sim/clearway/engine/
            - github.com/clearway-sim/clearway/internal/collector$
            - github.com/clearway-sim/clearway/internal/draw$
            - github.com/clearway-sim/clearway/internal/exact$
            - github.com/clearway-sim/clearway/internal/fault$
            - github.com/clearway-sim/clearway/internal/geo$
            - github.com/clearway-sim/clearway/internal/geodata/
            - github.com/clearway-sim/clearway/internal/parallel$
            - github.com/clearway-sim/clearway/internal/radix$
            - github.com/clearway-sim/clearway/internal/scenario
            - github.com/clearway-sim/clearway/internal/tick$
            - github.com/clearway-sim/clearway/internal/town/
            - github.com/clearway-sim/clearway/internal/wire$
            - github.com/clearway-sim/clearway/internal/words$
        sim:
          files: ["${base-path}/internal/sim/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/clearway-sim/clearway, desc: sim takes a town and knows nothing of files or results}]
          allow:
            - github.com/clearway-sim/clearway/city$
            - github.com/clearway-sim/clearway/engine/
            - github.com/clearway-sim/clearway/internal/draw$
            - github.com/clearway-sim/clearway/internal/exact$
            - github.com/clearway-sim/clearway/internal/fault$
            - github.com/clearway-sim/clearway/internal/geo$
            - github.com/clearway-sim/clearway/internal/mods/rules$
            - github.com/clearway-sim/clearway/internal/parallel$
            - github.com/clearway-sim/clearway/internal/radix$
            - github.com/clearway-sim/clearway/internal/scenario$
            - github.com/clearway-sim/clearway/internal/sim/
            - github.com/clearway-sim/clearway/internal/tick$
            - github.com/clearway-sim/clearway/internal/town$
            - github.com/clearway-sim/clearway/internal/town/
            - github.com/clearway-sim/clearway/internal/wire$
        systems:
          files: ["${base-path}/internal/sim/*/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/clearway-sim/clearway/internal/sim, desc: systems meet only in the shared state}]
          allow:
            - github.com/clearway-sim/clearway/internal/sim/routing$
            - github.com/clearway-sim/clearway/internal/sim/state$
            - github.com/clearway-sim/clearway/internal/sim/timers$
        pure-sim:
          files: ["${base-path}/internal/sim/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: crypto/rand, desc: random numbers come from internal/draw}
            - {pkg: golang.org/x/sys, desc: sim does no I/O}
            - {pkg: io/, desc: sim does no I/O}
            - {pkg: log, desc: sim does no I/O}
            - {pkg: math/rand, desc: random numbers come from internal/draw}
            - {pkg: net, desc: sim does no I/O}
            - {pkg: os, desc: sim does no I/O}
            - {pkg: path/filepath, desc: sim does no I/O}
            - {pkg: syscall, desc: sim does no I/O}
            - {pkg: time, desc: sim reads no clock}
        results:
          files: ["${base-path}/internal/results/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/clearway-sim/clearway$, desc: the library calls results and not the other way}
            - {pkg: github.com/clearway-sim/clearway/bench, desc: results must serve any town}
            - {pkg: github.com/clearway-sim/clearway/internal/demo, desc: results must serve any town}
        test-helpers:
          files: [$all, "!$test", "!${base-path}/internal/towntest/**"]
          list-mode: lax
          deny:
            - {pkg: github.com/clearway-sim/clearway/internal/apirecord, desc: it is for tests}
            - {pkg: github.com/clearway-sim/clearway/internal/expect, desc: it is for tests}
            - {pkg: github.com/clearway-sim/clearway/internal/towntest, desc: it is for tests}
