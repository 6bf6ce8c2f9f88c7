arenas:
  yard:
    map:
      file: yard.tmx
      tileSize: 2
      legend:
        - { property: wet, is: region, name: water }
        - { class: vermin, is: spawn, unit: rat }
    spots: { middle: { x: 0, y: 0 } }
units:
  rat: { radius: 0.3, tree: rounds }
  hero: { radius: 0.4 }
trees:
  rounds: { type: repeat, child: { type: patrol } }
skills:
  raise: { aim: none, do: [{ type: setWall, name: gate & bars, open: true }] }
encounters:
  yard: { arena: yard, seats: [{ class: hero, spot: start, x: 1 }] }
  empty: { arena: yard, endless: true, arenaSpawns: false }

scenarios:
  a door from a map stops a walk until it opens: |
    arena yard
    spawn p hero x=-3
    stick p 1 0
    wait 1s
    expect p.x == -0.4
    cast p raise
    wait 1s
    expect p.x > 4 && inRegion(place(9, -3), "hall") && !inRegion(place(6, 1), "hall")
  the map's spawns are there, and one walks its path: |
    encounter yard
    expect @1.x == -6 && @1.y == 0 && Sentry.team == 4 && Sentry.x == 9 && Sentry.y == 3
    expect Nibbler.x == 5 && Nibbler.y == -1
    wait 1500ms
    expect Nibbler.x > 7
  an encounter can leave the map's spawns out: |
    encounter empty
    expect count("rat") == 0
