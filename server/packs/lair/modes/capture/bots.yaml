trees:
  shrine-runner:
    type: selector
    children:
      - { type: subtree, tree: stay-safe }
      - { name: plan, if: 'time >= recall(owner, "planAt")', type: subtree, tree: shrine-plan }
      - { if: 'has(owner, "cleric")', type: subtree, tree: cleric-care }
      # It fights those at its goal and those in its way, and follows nobody across the map.
      - name: fight
        type: target
        sight: false
        scan: 200ms
        where: >-
          target.team == 0
          ? distance(recallPlace(owner, "goal"), spot("spring")) < 1 && distance(owner, target) < 11
          : distance(owner, target) < 6 || (distance(owner, target) < 13 && distance(target, recallPlace(owner, "goal")) < 9)
        pick: '(target.team == 0 ? -10 : 0) - distance(owner, target) - 8 * target.hp / target.maxHp'
        child:
          type: selector
          children:
            # The classes' own chases fan out to a side that goes by the unit's id, which would favour one half of the map.
            - name: come-near
              while: '!has(owner, "knight") && (distance(owner, target) > 11 || !inSight(owner, target))'
              type: chase
              within: 0
            - { type: subtree, tree: class-moves }
      - { name: advance, type: moveTo, at: 'recallPlace(owner, "goal")', within: 2.5 }

  # Weighs each shrine and the Golem, and keeps the best as `goal`. Allies who are going there make a place worth less.
  shrine-plan:
    type: steps
    do:
      - { type: remember, key: planAt, set: 'time + random(1.5, 3)' }
      - { type: remember, key: best, set: -1000 }
      - type: eachArea
        of: anyone
        tags: [shrine]
        do:
          - type: remember
            key: worth
            set: >-
              (area.holder == owner.team ? 0 : 30) + random(0, 6) - distance(owner, area)
              + min(2, owner.team == 1 ? area.twos : area.ones) * (area.holder == owner.team ? 22 : 4)
              - 14 * countOf("allies", other != owner && (other.played ? distance(other, area) < 8 : recallPlace(other, "goal") && distance(recallPlace(other, "goal"), area) < 1))
          - { type: remember, if: 'recall(owner, "worth") > recall(owner, "best")', key: goal, place: area }
          - { type: remember, key: best, set: 'max(recall(owner, "best"), recall(owner, "worth"))' }
      - type: remember
        if: count("golem") > 0 && owner.hp > 40% * owner.maxHp && 22 + random(0, 6) - distance(owner, spot("spring")) > recall(owner, "best")
        key: goal
        place: spot("spring")
