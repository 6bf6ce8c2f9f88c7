# The built-in modes side by side, with rooms that come and go and connections that drop. It needs an admin's token.
rampUp: 30s
duration: 10m

# Each room's bots start another battle when theirs ends, or after about two minutes.
stay: 2m
dropEvery: 30s
dropFor: 2s

groups:
  - { encounter: dragon-lair, rooms: 5, light: 7 }
  - { encounter: benchmark, rooms: 5, light: 7 }
  - { encounter: capture, rooms: 3, light: 7 }
  - { encounter: survival, rooms: 3, light: 3 }
  - { encounter: duel, rooms: 3 }
  - { encounter: dragon-lair, rooms: 1, join: matchmaking, stay: 30s, dropEvery: 15s }

thresholds:
  reconnects: { min: 10 }
  desyncChecks: { min: 100 }
  patchesPerClientSecond: { min: 25 }
  server.lateTicksPercent: { max: 1 }
  server.memoryDriftPercent: { max: 10 }
