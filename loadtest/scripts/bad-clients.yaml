# Honest raids must not notice clients that flood, stall, send rubbish or are greedy. It needs an admin's token.
encounter: dragon-lair
warmUp: 20s
# Long enough for trees to win a raid around the freeloaders.
duration: 3m

groups:
  - { rooms: 5 }
  - { behaviour: flood, bots: 8 }
  - { behaviour: stall, bots: 8 }
  - { behaviour: rubbish, bots: 8 }
  - { behaviour: silent, bots: 4 }
  - { behaviour: hoard, encounter: duel, bots: 50 }
  - { behaviour: noShow, encounter: duel, bots: 2 }
  - { behaviour: litter, bots: 1 }
  - { behaviour: hop, bots: 2 }
  - { behaviour: freeload, bots: 2 }

thresholds:
  # Or the run would pass with every bad bot turned away at the door.
  badJoins: { min: 28 }
  badGains: { max: 0 }
  patchesPerClientSecond: { min: 25 }
  server.lateTicksPercent: { max: 1 }
  server.heapGrowthPercent: { max: 10 }
