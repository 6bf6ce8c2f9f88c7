# Ten minutes of raids with some churn. It needs an admin's token, to read the server's ticks and heap.
encounter: dragon-lair
warmUp: 30s
rampUp: 1m
duration: 10m

groups:
  # These start a new battle whenever one ends, or after about three minutes. --rooms replaces their count.
  - { rooms: 20, light: 7, stay: 3m, dropEvery: 30s, dropFor: 2s }
  - { rooms: 4, join: matchmaking, stay: 30s }

thresholds:
  reconnects: { min: 10 }
  desyncChecks: { min: 100 }
  patchesPerClientSecond: { min: 25 }
  server.lateTicksPercent: { max: 1 }
  server.heapGrowthPercent: { max: 10 }
  server.memoryDriftPercent: { max: 10 }
