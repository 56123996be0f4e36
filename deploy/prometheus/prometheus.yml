# For Docker Compose. A service's name resolves to each of its instances.
global:
  scrape_interval: 30s
  evaluation_interval: 30s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: services
    authorization:
      credentials_file: /run/secrets/internal_key
    dns_sd_configs:
      - type: A
        port: 4700
        names: [ingress, stores, backfill, orders, inventory, shipments, egress, accounting, reconciliation]
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: job

  - job_name: gateway
    authorization:
      credentials_file: /run/secrets/admin_key
    dns_sd_configs:
      - type: A
        port: 4700
        names: [gateway]
