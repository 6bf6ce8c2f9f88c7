# Forty players queue for duels, and queue again after each one.
encounter: duel
join: queue
rooms: 20
rampUp: 5s
duration: 1m
think: 150ms
latency: 80ms
jitter: 20ms

thresholds:
  hits: { min: 1 }
  inputAck.p99: { max: 250 }
