# Sanad in production. Run deploy/make-env.sh first; docs/production.md has the rest.
# A setting with no value here is optional, and is passed on if .env has it.
name: sanad

x-container: &container
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  logging: { driver: local }
  networks: [services]

x-probe: &probe
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 2m

x-sanad: &sanad
  <<: *container
  build: &build { context: ., dockerfile: deploy/Dockerfile, target: sanad }
  user: node
  read_only: true
  # A service stops in four steps, and gives each up to 15 s.
  stop_grace_period: 70s
  depends_on:
    postgres: { condition: service_healthy }
    kafka: { condition: service_healthy }
    kafka-permissions: { condition: service_completed_successfully }
  healthcheck:
    <<: *probe
    test:
      - CMD
      - node
      - --eval
      - fetch('http://127.0.0.1:4700/health/ready').then(({ ok }) => process.exit(Number(!ok)))

x-kafka: &kafka
  KAFKA_BROKERS: kafka:9092
  KAFKA_SASL_MECHANISM: plain
  KAFKA_TLS: 'false'

x-settings: &settings
  <<: *kafka
  SANAD_INTERNAL_KEY: ${SANAD_INTERNAL_KEY:?run deploy/make-env.sh}
  SANAD_OUTBOX: ${SANAD_OUTBOX:-debezium}
  KAFKA_USERNAME: sanad
  KAFKA_PASSWORD: ${KAFKA_PASSWORD_SANAD:?run deploy/make-env.sh}
  SANAD_INGRESS_URL: http://ingress:4700
  SANAD_STORES_URL: http://stores:4700
  SANAD_BACKFILL_URL: http://backfill:4700
  SANAD_ORDERS_URL: http://orders:4700
  SANAD_INVENTORY_URL: http://inventory:4700
  SANAD_SHIPMENTS_URL: http://shipments:4700
  SANAD_EGRESS_URL: http://egress:4700
  SANAD_ACCOUNTING_URL: http://accounting:4700
  SANAD_RECONCILIATION_URL: http://reconciliation:4700
  OTEL_EXPORTER_OTLP_ENDPOINT: http://otel-collector:4318
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:
  SCHEMA_REGISTRY_URL:
  SANAD_LOST_TIME:
  SANAD_LOG_LEVEL:
  SANAD_BACKGROUND_SHARE:
  SANAD_SWEEP_SECONDS:
  SANAD_STOCK_SWEEP_SECONDS:
  SANAD_PUSH_DEADLINE_SECONDS:
  SANAD_RELOCATION_SETTLE_SECONDS:
  SANAD_READ_BACK_SECONDS:
  SANAD_PAYMENT_SWEEP_SECONDS:
  SANAD_PROVIDER_TIMEOUT_SECONDS:
  SANAD_PROVIDER_CHECK_SECONDS:
  SANAD_RECONCILE_SECONDS:
  SANAD_FULL_RUN_SECONDS:
  SANAD_RECHECK_SECONDS:
  SANAD_PAGE_CACHE_SECONDS:
  SANAD_SALLA_TIMEOUT_SECONDS:
  SANAD_LEASE_SECONDS:

x-encryption: &encryption
  SANAD_ENCRYPTION_KEY: ${SANAD_ENCRYPTION_KEY:?}
  SANAD_ENCRYPTION_KEY_PREVIOUS:

x-salla-webhooks: &salla-webhooks
  SALLA_WEBHOOK_SECRET:
  SALLA_WEBHOOK_SECRET_PREVIOUS:
  SALLA_WEBHOOK_STRATEGY:

x-salla-app: &salla-app
  SALLA_CLIENT_ID:
  SALLA_CLIENT_SECRET:
  SALLA_API_URL:
  SALLA_ACCOUNTS_URL:

x-alerts: &alerts
  SANAD_ALERT_EMAIL:
  SANAD_ALERT_FROM:
  SANAD_ALERT_LANGUAGE:
  SANAD_ALERT_SECONDS:
  SANAD_ALERT_WEBHOOK_SECRET:
  SANAD_ALERT_WEBHOOK_URL:
  SANAD_SMTP_URL:

x-outbox-passwords: &outbox-passwords
  POSTGRES_PASSWORD_INGRESS: ${POSTGRES_PASSWORD_INGRESS:?}
  POSTGRES_PASSWORD_STORES: ${POSTGRES_PASSWORD_STORES:?}
  POSTGRES_PASSWORD_BACKFILL: ${POSTGRES_PASSWORD_BACKFILL:?}
  POSTGRES_PASSWORD_ORDERS: ${POSTGRES_PASSWORD_ORDERS:?}
  POSTGRES_PASSWORD_INVENTORY: ${POSTGRES_PASSWORD_INVENTORY:?}
  POSTGRES_PASSWORD_SHIPMENTS: ${POSTGRES_PASSWORD_SHIPMENTS:?}
  POSTGRES_PASSWORD_EGRESS: ${POSTGRES_PASSWORD_EGRESS:?}
  POSTGRES_PASSWORD_ACCOUNTING: ${POSTGRES_PASSWORD_ACCOUNTING:?run deploy/make-env.sh}
  POSTGRES_PASSWORD_RECONCILIATION: ${POSTGRES_PASSWORD_RECONCILIATION:?}

services:
  ingress:
    <<: *sanad
    command: serve ingress --host 0.0.0.0 --ingress-host 0.0.0.0
    ports: ['${SANAD_INGRESS_ADDRESS:-127.0.0.1:4701}:4701']
    environment:
      <<: [*settings, *encryption, *salla-webhooks]
      DATABASE_URL: postgres://sanad_ingress:${POSTGRES_PASSWORD_INGRESS:?}@postgres:5432/sanad

  stores:
    <<: *sanad
    command: serve stores --host 0.0.0.0 ${SANAD_PUBLIC_URL:+--public-url ${SANAD_PUBLIC_URL}}
    # It first waits up to 120 s for a token's refresh. One that is cut short costs its merchant a reinstall.
    stop_grace_period: 190s
    environment:
      <<: [*settings, *encryption, *salla-webhooks, *salla-app]
      DATABASE_URL: postgres://sanad_stores:${POSTGRES_PASSWORD_STORES:?}@postgres:5432/sanad

  backfill:
    <<: *sanad
    command: serve backfill --host 0.0.0.0
    environment:
      <<: *settings
      DATABASE_URL: postgres://sanad_backfill:${POSTGRES_PASSWORD_BACKFILL:?}@postgres:5432/sanad

  orders:
    <<: *sanad
    command: serve orders --host 0.0.0.0
    environment:
      <<: *settings
      DATABASE_URL: postgres://sanad_orders:${POSTGRES_PASSWORD_ORDERS:?}@postgres:5432/sanad

  inventory:
    <<: *sanad
    command: serve inventory --host 0.0.0.0
    environment:
      <<: *settings
      DATABASE_URL: postgres://sanad_inventory:${POSTGRES_PASSWORD_INVENTORY:?}@postgres:5432/sanad

  shipments:
    <<: *sanad
    command: serve shipments --host 0.0.0.0
    environment:
      <<: [*settings, *encryption]
      DATABASE_URL: postgres://sanad_shipments:${POSTGRES_PASSWORD_SHIPMENTS:?}@postgres:5432/sanad

  egress:
    <<: *sanad
    command: serve egress --host 0.0.0.0
    environment:
      <<: [*settings, *encryption]
      DATABASE_URL: postgres://sanad_egress:${POSTGRES_PASSWORD_EGRESS:?}@postgres:5432/sanad
      SANAD_WEBHOOK_NETWORKS:
      SANAD_WEBHOOK_RETRY_SECONDS:

  accounting:
    <<: *sanad
    command: serve accounting --host 0.0.0.0
    environment:
      <<: *settings
      DATABASE_URL: postgres://sanad_accounting:${POSTGRES_PASSWORD_ACCOUNTING:?run deploy/make-env.sh}@postgres:5432/sanad

  reconciliation:
    <<: *sanad
    command: serve reconciliation --host 0.0.0.0
    environment:
      <<: [*settings, *alerts]
      DATABASE_URL: postgres://sanad_reconciliation:${POSTGRES_PASSWORD_RECONCILIATION:?}@postgres:5432/sanad

  gateway:
    <<: *sanad
    command: serve gateway --host 0.0.0.0
    ports: ['${SANAD_GATEWAY_ADDRESS:-127.0.0.1:4700}:4700']
    networks: [services, partners]
    environment:
      <<: *settings
      DATABASE_URL: postgres://sanad_gateway:${POSTGRES_PASSWORD_GATEWAY:?}@postgres:5432/sanad
      SANAD_ADMIN_KEY: ${SANAD_ADMIN_KEY:?}

  # Not a server: `docker compose run --rm cli COMMAND`. It has the settings that `sanad doctor` looks at.
  cli:
    <<: *container
    profiles: [cli]
    restart: 'no'
    build: *build
    user: node
    environment:
      <<: [*settings, *salla-webhooks, *salla-app, *alerts]
      DATABASE_URL: postgres://sanad_orders:${POSTGRES_PASSWORD_ORDERS:?}@postgres:5432/sanad
      SANAD_ADMIN_KEY: ${SANAD_ADMIN_KEY:?}

  postgres:
    <<: *container
    image: postgres:15.14-bookworm
    user: postgres
    # An error's detail can quote a row, and a row can hold a customer's address: hence terse.
    command: >-
      postgres
      -c hba_file=/etc/sanad/pg_hba.conf
      -c max_connections=300
      -c shared_buffers=256MB
      -c autovacuum_naptime=10s
      -c log_error_verbosity=terse
      -c wal_level=logical
      -c max_wal_senders=20
      -c max_replication_slots=20
      -c max_slot_wal_keep_size=${POSTGRES_SLOT_LIMIT:-4GB}
    environment:
      <<: *outbox-passwords
      POSTGRES_PASSWORD_GATEWAY: ${POSTGRES_PASSWORD_GATEWAY:?}
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    shm_size: 256m
    stop_grace_period: 70s
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./deploy/postgres/init.sh:/docker-entrypoint-initdb.d/init.sh:ro
      - ./deploy/postgres/pg_hba.conf:/etc/sanad/pg_hba.conf:ro
    healthcheck:
      <<: *probe
      # By TCP, which opens only after init.sh has run.
      test: [CMD, pg_isready, --host, 127.0.0.1]

  kafka:
    <<: *container
    image: apache/kafka:4.1.1
    user: appuser
    networks: [services, partners]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      # Only CLIENTS can be reached from outside this container. The other two are the broker's own, and ask for no sign-in.
      KAFKA_LISTENERS: CLIENTS://:9092,CONTROLLER://localhost:9093,LOCAL://localhost:9094
      KAFKA_ADVERTISED_LISTENERS: CLIENTS://kafka:9092,LOCAL://localhost:9094
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: CLIENTS:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT,LOCAL:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: LOCAL
      KAFKA_SASL_ENABLED_MECHANISMS: PLAIN
      KAFKA_LISTENER_NAME_CLIENTS_PLAIN_SASL_JAAS_CONFIG: >-
        org.apache.kafka.common.security.plain.PlainLoginModule required
        user_admin="${KAFKA_PASSWORD_ADMIN:?run deploy/make-env.sh}"
        user_sanad="${KAFKA_PASSWORD_SANAD:?run deploy/make-env.sh}"
        user_connect="${KAFKA_PASSWORD_CONNECT:?run deploy/make-env.sh}"
        user_erp="${KAFKA_PASSWORD_ERP:?run deploy/make-env.sh}"
        user_warehouse="${KAFKA_PASSWORD_WAREHOUSE:?run deploy/make-env.sh}"
        user_provider="${KAFKA_PASSWORD_PROVIDER:?run deploy/make-env.sh}";
      KAFKA_AUTHORIZER_CLASS_NAME: org.apache.kafka.metadata.authorizer.StandardAuthorizer
      KAFKA_SUPER_USERS: User:admin;User:ANONYMOUS
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 4
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # With no replica to hold it, a record is safe from a power cut only once it is flushed.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
    stop_grace_period: 70s
    volumes: ['kafka:/var/lib/kafka/data']
    healthcheck:
      <<: *probe
      test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/9092']

  # Not a server: it runs once at each `up`, before the services.
  kafka-permissions:
    <<: *container
    restart: 'no'
    build: *build
    user: node
    read_only: true
    command: kafka-permissions
    environment:
      <<: *kafka
      KAFKA_USERNAME: admin
      KAFKA_PASSWORD: ${KAFKA_PASSWORD_ADMIN:?run deploy/make-env.sh}
    depends_on:
      kafka: { condition: service_healthy }

  connect:
    <<: *container
    image: quay.io/debezium/connect:3.4.3.Final
    user: kafka
    entrypoint: [/kafka/bin/connect-standalone.sh]
    command:
      - /etc/sanad/debezium/worker.properties
      - /etc/sanad/debezium/connectors/ingress.json
      - /etc/sanad/debezium/connectors/stores.json
      - /etc/sanad/debezium/connectors/backfill.json
      - /etc/sanad/debezium/connectors/orders.json
      - /etc/sanad/debezium/connectors/inventory.json
      - /etc/sanad/debezium/connectors/shipments.json
      - /etc/sanad/debezium/connectors/egress.json
      - /etc/sanad/debezium/connectors/accounting.json
      - /etc/sanad/debezium/connectors/reconciliation.json
    environment:
      <<: *outbox-passwords
      POSTGRES_HOST: postgres
      POSTGRES_PORT: 5432
      KAFKA_PASSWORD_CONNECT: ${KAFKA_PASSWORD_CONNECT:?run deploy/make-env.sh}
      KAFKA_HEAP_OPTS: -Xmx1g
      KAFKA_LOG4J_OPTS: -Dlog4j2.configurationFile=/etc/sanad/debezium/log4j2.properties
    stop_grace_period: 70s
    volumes:
      - connect:/kafka/data
      - ./deploy/debezium:/etc/sanad/debezium:ro
    # The services make the topics, the publications and the slots.
    depends_on:
      ingress: { condition: service_healthy }
      stores: { condition: service_healthy }
      backfill: { condition: service_healthy }
      orders: { condition: service_healthy }
      inventory: { condition: service_healthy }
      shipments: { condition: service_healthy }
      egress: { condition: service_healthy }
      accounting: { condition: service_healthy }
      reconciliation: { condition: service_healthy }
    healthcheck:
      <<: *probe
      test: [CMD, sh, /etc/sanad/debezium/revive.sh]

  otel-collector:
    <<: *container
    build: { <<: *build, target: otel-collector }
    user: '10001:10001'
    command: --config=/etc/sanad/otel-collector.yml
    networks: [services, telemetry]
    volumes: ['./deploy/otel-collector.yml:/etc/sanad/otel-collector.yml:ro']
    healthcheck:
      <<: *probe
      test: [CMD, /probe/busybox, wget, -qO-, 'http://127.0.0.1:13133/']

  tempo:
    <<: *container
    build: { <<: *build, target: tempo }
    user: '10001:10001'
    command: -config.file=/etc/sanad/tempo.yml
    networks: [telemetry]
    volumes:
      - tempo:/var/tempo
      - ./deploy/tempo.yml:/etc/sanad/tempo.yml:ro
    healthcheck:
      <<: *probe
      test: [CMD, /probe/busybox, wget, -qO-, 'http://127.0.0.1:3200/ready']

  prometheus:
    <<: *container
    image: prom/prometheus:v3.5.0
    user: nobody
    command: >-
      --config.file=/etc/prometheus/prometheus.yml
      --storage.tsdb.path=/prometheus
      --storage.tsdb.retention.time=30d
    networks: [services, telemetry]
    secrets: [internal_key, admin_key]
    volumes:
      - prometheus:/prometheus
      - ./deploy/prometheus:/etc/prometheus:ro
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO-, 'http://127.0.0.1:9090/-/ready']

  grafana:
    <<: *container
    image: grafana/grafana:12.1.0
    user: '472'
    ports: ['${GRAFANA_ADDRESS:-127.0.0.1:3000}:3000']
    networks: [telemetry]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?}
      GF_AUTH_ANONYMOUS_ENABLED: 'false'
      GF_USERS_ALLOW_SIGN_UP: 'false'
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
      GF_ANALYTICS_CHECK_FOR_UPDATES: 'false'
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: 'false'
      GF_NEWS_NEWS_FEED_ENABLED: 'false'
      GF_PLUGINS_PREINSTALL_DISABLED: 'true'
      GF_SECURITY_DISABLE_GRAVATAR: 'true'
    volumes:
      - grafana:/var/lib/grafana
      - ./deploy/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/grafana/dashboards:/etc/sanad/dashboards:ro
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO-, 'http://127.0.0.1:3000/api/health']

networks:
  services:
  # For an ERP, a warehouse or a payment provider: Kafka and the gateway, and nothing else.
  partners:
  telemetry:

volumes:
  postgres:
  kafka:
  connect:
  tempo:
  prometheus:
  grafana:

secrets:
  internal_key: { environment: SANAD_INTERNAL_KEY }
  admin_key: { environment: SANAD_ADMIN_KEY }
