#!/bin/sh
# Writes the secrets that docker-compose.yml needs to .env, or to the file that is named.
# To a file that exists, it only adds the Kafka passwords that it lacks.
set -euC
file=${1:-$(dirname "$0")/../.env}
kafka_users='ADMIN SANAD CONNECT ERP WAREHOUSE PROVIDER'

secret() {
  value=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')
  echo "$1=${value:?}"
}

# Nothing that is stored depends on Kafka's passwords, so they alone are safe to make later.
if [ -e "$file" ]; then
  added=$(for user in $kafka_users; do
    grep -q "^KAFKA_PASSWORD_$user=" "$file" || secret "KAFKA_PASSWORD_$user"
  done)
  if [ -z "$added" ]; then
    echo "$file exists, and was left alone: no other keys open what is stored." >&2
    exit 1
  fi
  printf '\n%s\n' "$added" >>"$file"
  echo "Added Kafka's passwords to $file, and changed nothing else."
  exit
fi

umask 077
{
  echo '# From your app in the Salla partners portal.'
  printf '%s=\n' SALLA_CLIENT_ID SALLA_CLIENT_SECRET SALLA_WEBHOOK_SECRET
  echo '# Where Salla reaches ingress, such as https://sanad.example.com'
  printf 'SANAD_PUBLIC_URL=\n\n'
  for name in SANAD_ADMIN_KEY SANAD_INTERNAL_KEY SANAD_ENCRYPTION_KEY GRAFANA_PASSWORD POSTGRES_PASSWORD; do
    secret "$name"
  done
  for service in INGRESS STORES BACKFILL ORDERS INVENTORY SHIPMENTS EGRESS RECONCILIATION GATEWAY; do
    secret "POSTGRES_PASSWORD_$service"
  done
  for user in $kafka_users; do
    secret "KAFKA_PASSWORD_$user"
  done
} >"$file"
echo "Wrote $file. Fill in its first lines, and keep a copy apart from your backups."
