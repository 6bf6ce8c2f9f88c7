# How the heroes carry themselves. A part shows its highest condition that holds, a child is looked at
# only while its parent holds, and being near death switches the playful ones off.
poses:
  hero:
    conditions:
      in-water: { when: 'inRegion(owner, "water") && owner.z == 0' }
      near-death: { part: face, priority: 20, when: owner.hp < 15% * owner.maxHp, excludes: playful }
      fierce: { part: face, priority: 10, parent: on-guard, when: 'playing(owner, "attack")' }

      on-guard: { part: arms, priority: 10, when: sinceCombat(owner) < 4s }
      splashing: { part: arms, priority: 2, parent: in-water, tags: [playful], when: "!owner.moving" }
      trailing-hand: { part: arms, priority: 1, tags: [playful], when: owner.moving && wallDistance(owner) < 0.6 }

      wading: { part: legs, priority: 2, parent: in-water, when: owner.moving }
      limping: { part: legs, priority: 1, when: owner.hp < 35% * owner.maxHp }

      watching-enemy: { part: head, priority: 10, parent: on-guard, when: 'nearby(owner, "enemies", 12) > 0' }
      glancing-at-ally: { part: head, priority: 1, tags: [playful], when: 'nearby(owner, "allies", 3) > 0' }
