# Ten full raids, fought by players on an ordinary connection.
encounter: dragon-lair
rooms: 10
rampUp: 5s
duration: 1m
latency: 40ms
jitter: 10ms

thresholds:
  hits: { min: 1 }
  patchesPerClientSecond: { min: 25 }
  inputAck.p99: { max: 200 }
