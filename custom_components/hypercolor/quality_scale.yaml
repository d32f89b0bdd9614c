# Home Assistant grades no custom integration. These are our own answers to its rules.
rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: done
    comment: >-
      State is pushed. The three meters, which are disabled at first, are read once a minute, and
      the connection is checked every 5 s.
  brands:
    status: done
    comment: The icon is in the integration's own brand folder.
  common-modules: done
  config-flow: done
  config-flow-test-coverage: done
  dependency-transparency:
    status: todo
    comment: >-
      The manifest has no requirements. The engine is built from this repository and ships in the
      release with a hashed lock, but it is not published on a package index.
  docs-actions: done
  docs-conditions:
    status: exempt
    comment: The integration has no conditions of its own.
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers:
    status: exempt
    comment: The integration has no triggers of its own.
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data: done
  test-before-configure:
    status: done
    comment: A remote engine must answer and prove its token. The managed one must have installed.
  test-before-setup:
    status: exempt
    comment: >-
      An entry loads before its engine answers, because a first build can outlast the set-up time
      limit and a PC may be asleep. It reconnects by itself, at once on an announcement, which
      ConfigEntryNotReady would not. Failures raise a repair or reauthentication instead.
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters: done
  entity-unavailable: done
  integration-owner:
    status: todo
    comment: The manifest names no code owner, which takes the GitHub account of a maintainer.
  log-when-unavailable:
    status: done
    comment: >-
      A remote engine's outage and return are logged once each. Each failed run of the managed
      engine is a warning, since each has a cause of its own.
  parallel-updates: done
  reauthentication-flow: done
  test-coverage:
    status: done
    comment: scripts/test fails below 95% of the integration's lines.

  # Gold
  devices: done
  diagnostics: done
  discovery: done
  discovery-update-info: done
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices: done
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices: done
  entity-category: done
  entity-device-class: done
  entity-disabled-by-default: done
  entity-translations: done
  exception-translations:
    status: done
    comment: The reason that the engine gives for a refusal is in English, inside a translated message.
  icon-translations: done
  reconfiguration-flow: done
  repair-issues: done
  stale-devices: done

  # Platinum
  async-dependency:
    status: exempt
    comment: There is no library. The integration's own client of the engine is asynchronous.
  inject-websession: done
  strict-typing: done
