# Players who come and go, and players whose connections keep failing.
encounter: dragon-lair
rampUp: 5s
duration: 1m
checkEvery: 3s

groups:
  - { rooms: 4, join: matchmaking, stay: 8s }
  - { rooms: 4, spectators: 1, dropEvery: 10s, dropFor: 1s }

thresholds:
  joins: { min: 100 }
  reconnects: { min: 50 }
