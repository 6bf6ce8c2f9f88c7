# yaml-language-server: $schema=../pack.schema.json
units:
  ogre:
    name: Ogre
    tags: [boss]
    color: "#7a9a3c"
    radius: 1.2
    sight: 40
    stats: { maxHp: 2000, attack: 75, speed: 3.5, critChance: 25% }
    graph: ogre
    tree: ogre

graphs:
  ogre:
    start: idle
    clips:
      idle: { loop: true }
      windup: { length: 20t, needs: attack, move: 0, next: smash }
      smash:
        length: 3t
        needs: attack
        move: 0
        next: recover
        hit: { reach: 3.5, arc: 120, do: [{ type: damage, amount: owner.attack }] }
      recover: { length: 20t, move: 0, next: idle }

trees:
  ogre:
    type: selector
    children:
      - name: fight
        type: target
        pick: threat
        child:
          type: sequence
          children:
            - { type: chase, within: 3 }
            - { type: play, clip: windup }
      - { name: watch, type: lookAround }
