cards:
  random-names: false
management:
  endpoint:
    health:
      probes:
        enabled: true
