#!/bin/sh
# Connect's health check. Debezium retries a broken stream, but a task that fails while it starts
# stays failed, so this also restarts those.
set -eu
connectors=${CONNECT_URL:-http://127.0.0.1:8083}/connectors
ask() { curl --fail --silent --show-error --noproxy '*' --max-time 20 "$@"; }

statuses=$(ask "$connectors?expand=status")
case $statuses in *'"FAILED"'*) ;; *) exit 0 ;; esac

for name in $(ask "$connectors" | tr '[]",' ' '); do
  ask --request POST --output /dev/null "$connectors/$name/restart?includeTasks=true&onlyFailed=true"
done
echo 'Restarted the tasks that had failed'
exit 1
