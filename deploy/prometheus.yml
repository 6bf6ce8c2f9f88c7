# Scrapes every node directly; through the proxy, each scrape would reach a different one.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: fray
    # fray token --role metrics --id prometheus --expires 365d > fray-token
    authorization: { credentials_file: fray-token }
    dns_sd_configs:
      - { names: [node], type: A, port: 2567 }
