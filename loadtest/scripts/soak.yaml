# Ten minutes of raids with some churn. It needs an admin's token, to read the server's ticks and heap.
encounter: dragon-lair
warmUp: 30s
rampUp: 10s
duration: 10m

groups:
  - { rooms: 20, dropEvery: 2m, dropFor: 2s }
  - { rooms: 4, join: matchmaking, stay: 30s }

thresholds:
  patchesPerClientSecond: { min: 25 }
  server.lateTicksPercent: { max: 1 }
  server.heapGrowthPercent: { max: 10 }
