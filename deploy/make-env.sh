#!/bin/sh
# Writes the secrets that docker-compose.yml needs to .env, or to the file that is named.
set -euC
file=${1:-$(dirname "$0")/../.env}
if [ -e "$file" ]; then
  echo "$file exists, and was left alone: no other keys open what is stored." >&2
  exit 1
fi

secret() {
  value=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')
  echo "$1=${value:?}"
}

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
} >"$file"
echo "Wrote $file. Fill in its first lines, and keep a copy apart from your backups."
