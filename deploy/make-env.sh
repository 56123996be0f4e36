#!/bin/sh
# Writes the secrets that docker-compose.yml needs to .env, or to the file that is named.
# To a file that exists, it only adds the passwords that were not in the first release, and that it lacks.
set -euC
file=${1:-$(dirname "$0")/../.env}
later_secrets='POSTGRES_PASSWORD_ACCOUNTING KAFKA_PASSWORD_ADMIN KAFKA_PASSWORD_SANAD KAFKA_PASSWORD_CONNECT
  KAFKA_PASSWORD_ERP KAFKA_PASSWORD_WAREHOUSE KAFKA_PASSWORD_PROVIDER'

secret() {
  value=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')
  echo "$1=${value:?}"
}

# Nothing that the first release stored depends on these, so they alone are safe to make later.
if [ -e "$file" ]; then
  added=$(for name in $later_secrets; do
    grep -q "^$name=" "$file" || secret "$name"
  done)
  if [ -z "$added" ]; then
    echo "$file exists, and was left alone: no other keys open what is stored." >&2
    exit 1
  fi
  printf '\n%s\n' "$added" >>"$file"
  echo "Added the missing passwords to $file, and changed nothing else."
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
  for name in $later_secrets; do
    secret "$name"
  done
} >"$file"
echo "Wrote $file. Fill in its first lines, and keep a copy apart from your backups."
