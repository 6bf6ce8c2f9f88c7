using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Fray
{
	/// <summary>Something that travels as maps, lists, numbers and text.</summary>
	public interface IPlain
	{
		object ToPlain();
	}

	/// <summary>Reads and writes the untyped values of Colyseus's MessagePack and JSON, whose numbers come in any width.</summary>
	public static class Plain
	{
		/// <summary>Null for a field that is absent or empty.</summary>
		public static object Parse(string json)
		{
			if (string.IsNullOrEmpty(json)) return null;
			// Otherwise a key called _type in a plug-in's data would name a class to create.
			var options = global::GameDevWare.Serialization.SerializationOptions.SuppressTypeInformation;
			return global::GameDevWare.Serialization.Json.Deserialize(typeof(object), json, options);
		}

		public static object Get(object map, string key) =>
			map != null && ((IDictionary<string, object>)map).TryGetValue(key, out var value) ? value : null;

		public static object Item(object list, int index) =>
			index < ((IList)list).Count ? ((IList)list)[index] : null;

		public static double Number(object value) => Convert.ToDouble(value, CultureInfo.InvariantCulture);

		public static double? NumberOrNull(object value) => value == null ? (double?)null : Number(value);

		public static bool Flag(object value) => value != null && (bool)value;

		public static bool? FlagOrNull(object value) => (bool?)value;

		public static string Text(object value) => (string)value;

		public static List<T> List<T>(object list, Func<object, T> read) =>
			list == null ? new List<T>() : ((IEnumerable)list).Cast<object>().Select(read).ToList();

		public static Dictionary<string, T> Map<T>(object map, Func<object, T> read) =>
			map == null
				? new Dictionary<string, T>()
				: ((IDictionary<string, object>)map).ToDictionary(entry => entry.Key, entry => read(entry.Value));

		/// <summary>A value as it is sent. A whole number goes as one, in fewer bytes.</summary>
		public static object Of(object value)
		{
			if (value is IPlain typed) return typed.ToPlain();
			if (value is double number)
				return Math.Abs(number) <= int.MaxValue && number == Math.Floor(number) ? (object)(int)number : number;
			if (value is IDictionary map)
				return map.Keys.Cast<object>().ToDictionary(key => key.ToString(), key => Of(map[key]));
			if (value is IList list) return list.Cast<object>().Select(Of).ToList();
			return value;
		}

		/// <summary>The catalog's entry for an index in the state or in an event. Null for -1.</summary>
		public static T At<T>(this List<T> list, double index) where T : class =>
			index >= 0 && index < list.Count ? list[(int)index] : null;
	}
}
