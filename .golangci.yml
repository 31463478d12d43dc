version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [depguard, errorlint, misspell, nilerr, revive, unconvert, unparam, usetesting, wastedassign]
  exclusions:
    presets: [std-error-handling]
  settings:
    govet:
      # CI runs go vet itself, with its own exception for internal/sqlite.
      disable: [unsafeptr]
    depguard:
      rules:
        engine:
          files: ["**/engine/**", "!$test"]
          deny:
            - {pkg: lsdb/store, desc: the engine has no SQL}
            - {pkg: lsdb/sqlfuncs, desc: the engine has no SQL}
            - {pkg: lsdb/corpora, desc: the engine has no files}
            - {pkg: lsdb/internal, desc: the engine depends on nothing else in lsdb}
            - {pkg: database/sql, desc: the engine has no SQL}
            - {pkg: os$, desc: the engine has no files}
        store:
          files: ["**/store/**", "!$test"]
          deny:
            - {pkg: lsdb/sqlfuncs, desc: imports point one way}
            - {pkg: lsdb/corpora, desc: imports point one way}
        corpora:
          files: ["**/corpora/**", "!$test"]
          deny:
            - {pkg: lsdb/sqlfuncs, desc: imports point one way}
        sqlfuncs:
          files: ["**/sqlfuncs/**", "!$test"]
          deny:
            - {pkg: lsdb/corpora, desc: SQL functions open no files}
            - {pkg: os$, desc: SQL functions open no files}
        driver:
          files: ["$all", "!**/internal/sqlite/**"]
          deny:
            - {pkg: unsafe, desc: unsafe code lives in internal/sqlite}
            - {pkg: modernc.org, desc: internal/sqlite is the only bridge to the driver}
formatters:
  enable: [gofmt]
