apiVersion: 1

providers:
  - name: Sanad
    folder: Sanad
    type: file
    options:
      path: /etc/sanad/dashboards
