# Honest raids must not notice clients that flood, stall and send rubbish. It needs an admin's token.
encounter: dragon-lair
warmUp: 20s
duration: 1m

groups:
  - { rooms: 5 }
  - { behaviour: flood, bots: 8 }
  - { behaviour: stall, bots: 8 }
  - { behaviour: rubbish, bots: 8 }
  - { behaviour: silent, bots: 4 }

thresholds:
  # Or the run would pass with every bad bot turned away at the door.
  badJoins: { min: 28 }
  patchesPerClientSecond: { min: 25 }
  server.lateTicksPercent: { max: 1 }
  server.heapGrowthPercent: { max: 10 }
