using System;
using System.Collections.Generic;

namespace Fray
{
	/// <summary>A unit to draw. It stays the same object for as long as the unit is in sight.</summary>
	public sealed class UnitView
	{
		// Enough for the longest interpolation delay at any usual tick rate.
		const int PathLength = 32;

		readonly Catalog catalog;
		readonly List<Stance> path = new List<Stance>();
		double template;

		internal UnitView(double id, Catalog catalog)
		{
			Id = id;
			this.catalog = catalog;
		}

		public double Id { get; }
		/// <summary>As of the last patch. Once the unit has gone, the server may use the object for another.</summary>
		public UnitState State { get; private set; }
		/// <summary>Where and how to draw it, as of the last <see cref="BattleView.Update"/>.</summary>
		public Stance Stance { get; private set; }
		/// <summary>Oldest first.</summary>
		public List<BuffView> Buffs { get; } = new List<BuffView>();
		/// <summary>Null for a unit that a plug-in made without a template.</summary>
		public UnitEntry Info => catalog.units.At(template);
		public bool Alive => (State.flags & UnitFlags.Alive) != 0;
		/// <summary>Null for a unit without a graph.</summary>
		public ClipData Clip => catalog.motion.graphs.At(catalog.motion.units.At(template)?.graph ?? -1)?.clips.At(Stance.clip);

		internal void Read(UnitState state, BattleState battle)
		{
			// Another template has other clips, and after a crash the battle goes on from a little earlier.
			if (state.template != template || (path.Count > 0 && path[path.Count - 1].tick > battle.tick)) path.Clear();
			State = state;
			template = state.template;
			Position at = Reading.PositionOf(Reading.CourseOf(state), battle);
			var stance = new Stance
			{
				tick = battle.tick,
				x = at.x,
				y = at.y,
				z = state.z / Wire.WirePerMetre,
				facing = state.facing,
				clip = state.clip,
				played = Math.Max(0, Math.Max(battle.tick, state.frozenUntil) - state.clipStart),
			};
			if (path.Count == 0) Stance = stance;
			else if (path[path.Count - 1].tick == battle.tick) path.RemoveAt(path.Count - 1);
			path.Add(stance);
			if (path.Count > PathLength) path.RemoveAt(0);
		}

		internal void Interpolate(double tick) => Stance = Reading.StanceAt(path, tick);
	}

	public sealed class BuffView
	{
		readonly BattleView battle;
		double source, endsAt, duration;

		internal BuffView(BuffState state, UnitView owner, BattleView battle)
		{
			Id = state.id;
			Info = battle.Catalog.buffs.At(state.buff);
			Owner = owner;
			this.battle = battle;
			Read(state);
		}

		public double Id { get; }
		public BuffEntry Info { get; }
		public UnitView Owner { get; }
		/// <summary>Null if it has none, or that unit is out of sight.</summary>
		public UnitView Source => battle.Unit(source);
		public double Stacks { get; private set; }
		public double Level { get; private set; }
		/// <summary>Seconds left, as of the last <see cref="BattleView.Update"/>. Infinite for a permanent buff.</summary>
		public double Remaining => endsAt == 0 ? double.PositiveInfinity : battle.SecondsUntil(endsAt);
		/// <summary>The seconds of its whole sweep.</summary>
		public double Duration => endsAt == 0 ? double.PositiveInfinity : duration / battle.Catalog.tickRate;

		// Says how it changed, or null.
		internal string Read(BuffState state)
		{
			bool restacked = state.stacks != Stacks;
			if (!restacked && state.endsAt == endsAt && state.level == Level && state.source == source) return null;
			Stacks = state.stacks;
			Level = state.level;
			source = state.source;
			endsAt = state.endsAt;
			duration = state.duration;
			return restacked ? "restacked" : "refreshed";
		}
	}

	/// <summary>A projectile, a zone or a telegraph.</summary>
	public sealed class AreaView
	{
		// An area is carried along its course for at most this many ticks from the last patch.
		const double MostExtrapolated = 3;

		Course course;
		Position at;
		double readAt;

		internal AreaView(double id)
		{
			Id = id;
		}

		public double Id { get; }
		public AreaState State { get; private set; }
		/// <summary>As of the last <see cref="BattleView.Update"/>.</summary>
		public Position Position { get; private set; }

		internal void Read(AreaState state, BattleState battle)
		{
			State = state;
			course = Reading.CourseOf(state);
			Position = at = Reading.PositionOf(course, battle);
			readAt = battle.tick;
		}

		internal void Extrapolate(double tick, double tickRate)
		{
			double earliest = Math.Max(State.startedAt - readAt, -MostExtrapolated);
			double seconds = Math.Max(earliest, Math.Min(MostExtrapolated, tick - readAt)) / tickRate;
			Position = new Position
			{
				x = at.x + course.vx / Wire.WirePerMetre * seconds,
				y = at.y + course.vy / Wire.WirePerMetre * seconds,
			};
		}
	}
}
