#!/bin/sh
# Gives each service a role, and a database that no other role can enter. The image runs this on an empty volume.
# Run again, it adds only the services that are new.
set -eu

for service in ingress stores backfill orders inventory shipments egress accounting reconciliation gateway; do
  # Debezium reads an outbox as its service. The gateway has none.
  if [ "$service" = gateway ]; then replication=NOREPLICATION; else replication=REPLICATION; fi
  password=$(printenv "POSTGRES_PASSWORD_$(echo "$service" | tr '[:lower:]' '[:upper:]')")
  psql --no-psqlrc --quiet --dbname postgres --set ON_ERROR_STOP=1 \
    --set name="sanad_$service" --set password="$password" --set replication="$replication" <<'SQL'
SELECT NOT EXISTS (SELECT FROM pg_roles WHERE rolname = :'name') AS lacks_role,
       NOT EXISTS (SELECT FROM pg_database WHERE datname = :'name') AS lacks_database \gset
\if :lacks_role
CREATE ROLE :"name" LOGIN :replication PASSWORD :'password';
\endif
\if :lacks_database
CREATE DATABASE :"name" OWNER :"name" ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0;
\endif
REVOKE ALL ON DATABASE :"name" FROM PUBLIC;
SQL
done
