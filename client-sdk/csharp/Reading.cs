using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Fray
{
	/// <summary>A place on the ground, in metres. The origin is the arena's centre, and y grows down the screen.</summary>
	public struct Position
	{
		public double x, y;
	}

	/// <summary>How to read the state. Each function has a namesake in Fray's shared/wire.</summary>
	public static partial class Reading
	{
		/// <summary>The centimetres covered from one tick to a later one, rounded as walking rounds them.</summary>
		public static double Travelled(double velocity, double from, double to, double tickRate)
		{
			double speed = Math.Abs(velocity);
			// Math.Round would take halves to the even number, and the server takes them up.
			double covered = Math.Floor(speed * (to + 1) / tickRate + 0.5) - Math.Floor(speed * (from + 1) / tickRate + 0.5);
			return velocity < 0 ? -covered : covered;
		}

		/// <summary>A course with its true numbers, also when they are past 16 bits.</summary>
		public static Course CourseOf(Course course)
		{
			if (string.IsNullOrEmpty(course.far)) return course;
			double[] far = Numbers(course.far);
			return new Course { x = far[0], y = far[1], vx = far[2], vy = far[3], movedAt = course.movedAt };
		}

		public static Course CourseOf(UnitState unit) =>
			CourseOf(new Course { x = unit.x, y = unit.y, vx = unit.vx, vy = unit.vy, movedAt = unit.movedAt, far = unit.far });

		public static Course CourseOf(AreaState area) =>
			CourseOf(new Course { x = area.x, y = area.y, vx = area.vx, vy = area.vy, movedAt = area.movedAt, far = area.far });

		/// <summary>Where something is at the state's tick.</summary>
		public static Position PositionOf(Course course, BattleState now)
		{
			course = CourseOf(course);
			return new Position
			{
				x = (course.x + Travelled(course.vx, course.movedAt, now.tick, now.tickRate)) / Wire.WirePerMetre,
				y = (course.y + Travelled(course.vy, course.movedAt, now.tick, now.tickRate)) / Wire.WirePerMetre,
			};
		}

		/// <summary>This client's own secrets, or null if it has never had any.</summary>
		public static Secrets SecretsOf(BattleState state) => ValuesOf(state.secrets).FirstOrDefault();

		public static List<UnitState> VisibleUnits(BattleState state) => ValuesOf(state.units, SecretsOf(state)?.units);

		public static List<BuffState> VisibleBuffs(BattleState state) => ValuesOf(state.buffs, SecretsOf(state)?.buffs);

		public static List<AreaState> VisibleAreas(BattleState state) => ValuesOf(state.areas, SecretsOf(state)?.areas);

		/// <summary>The packed events of the patch that has just been applied.</summary>
		public static string VisibleEvents(BattleState state) => Either(SecretsOf(state)?.events, state.events);

		/// <summary>A seat's own skill bar, in order.</summary>
		public static List<BarSkill> SkillsOf(UnitState unit, Secrets secrets)
		{
			var bar = new List<BarSkill>();
			for (int place = 0; place < unit.skills.Count; place++)
			{
				SkillState skill = unit.skills[place.ToString(CultureInfo.InvariantCulture)];
				bar.Add(new BarSkill
				{
					skill = skill.skill,
					charges = skill.charges,
					readyAt = skill.readyAt,
					rechargeAt = skill.rechargeAt,
					interval = skill.interval,
				});
			}
			foreach (string entry in (secrets?.skills ?? "").Split(new[] { ';' }, StringSplitOptions.RemoveEmptyEntries))
			{
				double[] judged = Numbers(entry);
				BarSkill skill = bar.At(judged[0]);
				if (skill == null) continue;
				skill.unmet = judged[1] == 1;
				skill.charges = judged[2];
				skill.readyAt = judged[3];
			}
			return bar;
		}

		/// <summary>A unit's resources and values. <paramref name="own"/> is what <see cref="ExtrasOf"/> gives.</summary>
		public static Extra ExtraOf(UnitState unit, Dictionary<string, Extra> own)
		{
			own.TryGetValue(unit.id.ToString(CultureInfo.InvariantCulture), out var secret);
			var whole = new Extra { resources = new List<ExtraResource>(), values = new Dictionary<string, object>() };
			foreach (Extra part in new[] { Extra.From(Plain.Parse(unit.extra)), secret })
			{
				if (part?.resources != null) whole.resources.AddRange(part.resources);
				if (part?.values != null) foreach (var entry in part.values) whole.values[entry.Key] = entry.Value;
			}
			whole.resources.Sort((a, b) => a.index.CompareTo(b.index));
			return whole;
		}

		/// <summary>What only this client is sent of units' resources and values, by their ids.</summary>
		public static Dictionary<string, Extra> ExtrasOf(Secrets secrets) => Plain.Map(Plain.Parse(secrets?.extras), Extra.From);

		/// <summary>The announcements of the patch that has just been applied.</summary>
		public static List<WireAnnouncement> NewsOf(BattleState state) =>
			Plain.List(Plain.Parse(state.news), WireAnnouncement.From);

		static string Either(string first, string second) => string.IsNullOrEmpty(first) ? second ?? "" : first;

		static double[] Numbers(string text) =>
			Array.ConvertAll(text.Split(','), number => double.Parse(number, CultureInfo.InvariantCulture));

		static List<T> ValuesOf<T>(params global::Colyseus.Schema.MapSchema<T>[] maps)
		{
			var values = new List<T>();
			foreach (var map in maps)
				if (map != null) foreach (T value in map.Values) values.Add(value);
			return values;
		}
	}
}
