# Scrapes one server. Copy the scraper's token from its data folder to this one, and run:
#   prometheus --config.file=prometheus.yml --web.listen-address=127.0.0.1:9090
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: lanner
    authorization:
      credentials_file: metrics.token
    # Off loopback the server speaks only TLS:
    # scheme: https
    # tls_config:
    #   ca_file: lanner-ca.pem
    static_configs:
      - targets: ["127.0.0.1:18011"]
