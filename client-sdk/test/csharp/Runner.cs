// Reads a job's JSON on standard input, and prints what the generated classes make of it.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Fray;
using Game;

static class Runner
{
	static void Main(string[] args)
	{
		// A player's machine may write a comma for the decimal point.
		var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
		culture.NumberFormat.NumberDecimalSeparator = ",";
		culture.NumberFormat.NegativeSign = "~";
		Thread.CurrentThread.CurrentCulture = culture;
		Console.InputEncoding = Console.OutputEncoding = new UTF8Encoding(false);
		object job = Plain.Parse(Console.In.ReadToEnd());
		Console.Write(Write(typeof(Runner).GetMethod(args[0]).Invoke(null, new[] { job })));
	}

	static List<object> Items(object job, string key) => Plain.List(Plain.Get(job, key), item => item);

	static double Number(object job, string key) => Plain.Number(Plain.Get(job, key));

	public static object Calls(object job) => Items(job, "calls").ConvertAll(call =>
	{
		var given = Items(call, "args");
		MethodInfo method = typeof(Reading).GetMethods().First(candidate => candidate.Name == (string)Plain.Get(job, "name"));
		try
		{
			object[] args = method.GetParameters().Select((parameter, at) => Make(given[at], parameter.ParameterType)).ToArray();
			return (object)new { result = method.Invoke(null, args) };
		}
		catch (TargetInvocationException error) when (error.InnerException is FormatException)
		{
			return new { throws = true };
		}
	});

	public static object RoundTrip(object job) =>
		Items(job, "values").ConvertAll(pair => Make(Plain.Item(pair, 1), Type.GetType("Fray." + Plain.Item(pair, 0), true)));

	public static object Talk(object job) => Items(job, "messages").ConvertAll(message =>
	{
		var room = new Colyseus.Room<BattleState> { Reply = Plain.Get(message, "reply") };
		MethodInfo method = typeof(Messages).GetMethod((string)Plain.Get(message, "method")).MakeGenericMethod(typeof(BattleState));
		object payload = Plain.Get(message, "payload");
		Type type = method.GetParameters().Skip(1).FirstOrDefault()?.ParameterType;
		if (method.ReturnType == typeof(void))
		{
			var heard = new List<object>();
			MethodInfo hear = typeof(Runner).GetMethod("Hear").MakeGenericMethod(type.GetGenericArguments());
			method.Invoke(null, new[] { room, hear.Invoke(null, new object[] { heard }) });
			room.Handlers.Values.Single()(payload);
			return (object)new[] { room.Handlers.Keys.Single(), heard[0] };
		}
		var task = (Task)method.Invoke(null, type == null ? new object[] { room } : new[] { room, Make(payload, type) });
		task.Wait();
		return room.Reply == null ? room.Sent : room.Sent.Concat(new[] { task.GetType().GetProperty("Result").GetValue(task) });
	});

	public static Action<T> Hear<T>(List<object> heard) => message => heard.Add(message);

	public static object Battle(object job)
	{
		var view = new BattleView(Catalog.From(Plain.Get(job, "catalog")));
		var notices = new List<string>();
		Func<object, string, double> seen = (happened, field) => view.Unit(Number(happened, field))?.Id ?? 0;
		view.UnitAdded += unit => notices.Add($"unitAdded {unit.Id}");
		view.UnitRemoved += unit => notices.Add($"unitRemoved {unit.Id}");
		view.Spawned += unit => notices.Add($"spawned {unit.Id}");
		view.Despawned += unit => notices.Add($"despawned {unit.Id}");
		view.BuffChanged += (buff, change, reason) => notices.Add($"buff {buff.Id} {change} {reason}".Trim());
		view.Combat += hit => notices.Add($"{hit.type} {seen(hit.ToPlain(), "source")} {seen(hit.ToPlain(), "target")}");
		return Items(job, "steps").ConvertAll(step =>
		{
			notices = new List<string>();
			if (Plain.Get(step, "ping") != null) view.Clock.PingReturned(Number(step, "ping"));
			var state = (BattleState)Make(Plain.Get(step, "state"), typeof(BattleState));
			// The patch that removes a unit first sets the flags of its object, which the view still holds.
			foreach (object id in Items(step, "despawned")) view.Unit(Plain.Number(id)).State.flags |= UnitFlags.Gone;
			view.Read(state, Plain.Flag(Plain.Get(step, "full")), Number(step, "arrivesAt"));
			view.Update(Number(step, "drawnAt"));
			var units = view.Units.Select(unit => new
			{
				id = unit.Id,
				unit.Stance.x,
				unit.Stance.y,
				unit.Stance.z,
				facing = unit.Stance.facing / Wire.Headings * 2 * Math.PI,
				clip = unit.Clip?.id,
				clipTicks = unit.Stance.played,
				buffs = unit.Buffs.ConvertAll(buff => new { id = buff.Id, stacks = buff.Stacks, remaining = buff.Remaining, duration = buff.Duration }),
			});
			var areas = view.Areas.Select(area => new { id = area.Id, area.Position.x, area.Position.y });
			notices.Sort(StringComparer.Ordinal);
			return new { notices, drawn = new { units = units.ToList(), areas = areas.ToList() } };
		});
	}

	// Does the decoder's work: fills a schema, or any other type, from its JSON.
	static object Make(object plain, Type type)
	{
		if (plain == null || type == typeof(object)) return plain;
		if (typeof(IPlain).IsAssignableFrom(type))
			return type.GetMethod("From", BindingFlags.Public | BindingFlags.Static).Invoke(null, new[] { plain });
		if (type.IsPrimitive || type == typeof(string)) return Convert.ChangeType(plain, type, CultureInfo.InvariantCulture);
		object made = Activator.CreateInstance(type);
		Type child = type.GetGenericArguments().LastOrDefault();
		if (plain is List<object> items)
		{
			var list = (IList)(type.GetField("items")?.GetValue(made) ?? made);
			foreach (object item in items) list.Add(Make(item, child));
			return made;
		}
		foreach (var entry in (Dictionary<string, object>)plain)
		{
			if (child != null) type.GetMethod("Add").Invoke(made, new[] { entry.Key, Make(entry.Value, child) });
			else type.GetField(entry.Key).SetValue(made, Make(entry.Value, type.GetField(entry.Key).FieldType));
		}
		return made;
	}

	static string Write(object value)
	{
		if (value == null || value.Equals(double.PositiveInfinity)) return "null";
		if (value is string text) return "\"" + string.Concat(text.Select(c => c < ' ' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : $"{c}")) + "\"";
		if (value is bool flag) return flag ? "true" : "false";
		if (value.GetType().IsPrimitive) return Plain.Number(value).ToString("G17", CultureInfo.InvariantCulture);
		if (value is IPlain typed) return Write(typed.ToPlain());
		if (value is Colyseus.Schema.Schema) return Write(value.GetType().GetField("id").GetValue(value));
		if (value is IDictionary map)
			return "{" + string.Join(",", map.Keys.Cast<string>().Select(key => Write(key) + ":" + Write(map[key]))) + "}";
		if (value is IEnumerable list) return "[" + string.Join(",", list.Cast<object>().Select(Write)) + "]";
		var fields = value.GetType().GetFields(BindingFlags.Public | BindingFlags.Instance).ToDictionary(field => field.Name, field => field.GetValue(value));
		foreach (PropertyInfo property in value.GetType().GetProperties()) fields[property.Name] = property.GetValue(value);
		return Write(fields);
	}
}
