#!/bin/sh
# Gives each service a role, and a database that no other role can enter. The image runs this on an empty volume.
set -eu

for service in ingress stores backfill orders inventory shipments egress reconciliation gateway; do
  # Debezium reads an outbox as its service. The gateway has none.
  if [ "$service" = gateway ]; then replication=NOREPLICATION; else replication=REPLICATION; fi
  password=$(printenv "POSTGRES_PASSWORD_$(echo "$service" | tr '[:lower:]' '[:upper:]')")
  psql --no-psqlrc --quiet --dbname postgres --set ON_ERROR_STOP=1 \
    --set name="sanad_$service" --set password="$password" --set replication="$replication" <<'SQL'
CREATE ROLE :"name" LOGIN :replication PASSWORD :'password';
CREATE DATABASE :"name" OWNER :"name" ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0;
REVOKE ALL ON DATABASE :"name" FROM PUBLIC;
SQL
done
