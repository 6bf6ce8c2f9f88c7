// The members of Colyseus's C# SDK that Fray's classes and docs use, with their signatures and none of their networking.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace Colyseus.Schema
{
	public class Schema { }

	public class Type : Attribute
	{
		public Type(int index, string type, System.Type childType = null, string childPrimitiveType = null) { }
	}

	public class MapSchema<T>
	{
		readonly Dictionary<string, T> entries = new Dictionary<string, T>();
		public T this[string key] => entries[key];
		public int Count => entries.Count;
		public ICollection Values => entries.Values;
		public void Add(string key, T value) => entries.Add(key, value);
	}

	public class ArraySchema<T>
	{
		public List<T> items = new List<T>();
		public T this[int index] => items[index];
		public int Count => items.Count;
	}
}

namespace Colyseus
{
	public class Auth
	{
		public string Token { get; set; }
	}

	public class Client
	{
		public Auth Auth = new Auth();

		public Client(string endpoint) { }

		public Task<Room<T>> JoinOrCreate<T>(string roomName, Dictionary<string, object> options = null) where T : Schema.Schema =>
			Task.FromResult(new Room<T>());
	}

	/// <summary>It keeps what it is sent, and answers every request with <see cref="Reply"/>.</summary>
	public class Room<T> where T : Schema.Schema
	{
		public delegate void StateChangeEventHandler(T state, bool isFirstState);

		public string SessionId = "";
		public T State { get; set; }
		public event StateChangeEventHandler OnStateChange;
		public object[] Sent;
		public object Reply;
		public readonly Dictionary<string, Action<object>> Handlers = new Dictionary<string, Action<object>>();

		public void Change(T state, bool first) => OnStateChange?.Invoke(State = state, first);

		public Task Send(string type) => Task.FromResult(Sent = new object[] { type });

		public Task Send(string type, object message) => Task.FromResult(Sent = new[] { type, message });

		public Task<TResponse> Request<TResponse>(string type, object payload = null, int timeoutMs = 0)
		{
			Sent = payload == null ? new object[] { type } : new[] { type, payload };
			return Task.FromResult((TResponse)Reply);
		}

		public void OnMessage<TMessage>(string type, Action<TMessage> handler) =>
			Handlers.Add(type, message => handler((TMessage)message));

		public void Ping(Action<int> callback) { }
	}
}

namespace GameDevWare.Serialization
{
	public enum SerializationOptions { SuppressTypeInformation }

	public static class Json
	{
		static readonly Regex Tokens = new Regex(@"""(?:[^""\\]|\\.)*""|[\[\]{}]|[^\s,:\[\]{}""]+");

		public static object Deserialize(Type objectType, string jsonString, SerializationOptions options)
		{
			Match token = Tokens.Match(jsonString);
			return Read(ref token);
		}

		// Small numbers are bytes, as they are when they come from MessagePack.
		static object Read(ref Match token)
		{
			string text = token.Value;
			token = token.NextMatch();
			if (text[0] == '"') return Regex.Unescape(text.Substring(1, text.Length - 2));
			if (text == "null") return null;
			if (text == "true" || text == "false") return text == "true";
			if (text != "[" && text != "{")
				return byte.TryParse(text, out byte small) ? (object)small : double.Parse(text, CultureInfo.InvariantCulture);
			var list = new List<object>();
			var map = new Dictionary<string, object>();
			while (token.Value != "]" && token.Value != "}")
			{
				if (text == "[") list.Add(Read(ref token));
				else map.Add((string)Read(ref token), Read(ref token));
			}
			token = token.NextMatch();
			return text == "[" ? (object)list : map;
		}
	}
}
