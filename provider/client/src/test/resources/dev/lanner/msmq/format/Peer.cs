// The .NET side of MonoTest. For each sample it writes NAME.mono into the folder given, and
// reads NAME.java from there. What it read goes into NAME.echo, through the same formatter.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Messaging;
using System.Xml.Serialization;

public enum State { New, InTransit }
[Flags] public enum Care { Fragile = 1, KeepCold = 2 }
[XmlInclude(typeof(Card)), XmlInclude(typeof(Cash))] public abstract class Payment { }
public class Card : Payment { public string Number; }
public class Cash : Payment { public decimal Amount; }
public class Line { public string Sku { get; set; } public int Count { get; set; } }

public class Order {
    public long Id;
    public string Customer;
    public string Comment;
    public int? Discount;
    public State State;
    public Care Care;
    public DateTime Placed;
    public List<Line> Lines;
    public string[] Tags;
    public int[][] Grid;
    public Payment Payment;
    public ArrayList Extras;
}

[XmlRoot("shipment", Namespace = "urn:lanner:test")]
public class Shipment {
    [XmlAttribute("ID")] public string Id;
    [XmlArrayItem("Stop")] public List<string> Route;
    [XmlElement("Line")] public List<Line> Lines;
}

static class Peer {
    static string folder;

    static void Main(string[] arguments) {
        folder = arguments[0];
        var id = new Guid("caf195ea-615c-4264-ae08-11a4e60194c0");
        var time = new DateTime(2007, 7, 18, 20, 11, 40).AddTicks(2614595);
        var utc = DateTime.SpecifyKind(time, DateTimeKind.Utc);
        var line = new Line { Sku = "A-1", Count = 2 };

        Both("string", "Blåbær <&> \"€\" \U0001F600\tend\nof line");
        Both("long-string", new string('x', 20000));
        Both("empty", "");
        Both("boolean", true);
        Both("sbyte", (sbyte) -5);
        Both("short", short.MinValue);
        Both("int", 42);
        Both("long", long.MinValue);
        Both("byte", byte.MaxValue);
        Both("ushort", ushort.MaxValue);
        Both("uint", uint.MaxValue);
        Both("ulong", ulong.MaxValue);
        Both("float", 1.6e10f);
        Both("double", -0.1);
        Both("infinity", double.NegativeInfinity);
        Both("decimal", -7922816251426433759354395.0335m);
        Both("char", '€');
        Both("guid", id);
        Both("time", time);
        Both("utc", utc);
        Both("blank", "  ");

        Xml("bytes", new byte[] { 0, 1, 255 });
        Xml("enum", State.InTransit);
        Xml("strings", new[] { "a", null, "" });
        Xml("lines", new List<Line> { line, line });
        Xml("order", new Order {
            Id = 7, Customer = "Åse", State = State.InTransit, Care = Care.Fragile | Care.KeepCold, Placed = utc,
            Lines = new List<Line> { line, null }, Tags = new string[0], Grid = new[] { new[] { 1, 2 }, new[] { 3 } },
            Payment = new Cash { Amount = 19.90m }, Extras = new ArrayList { 1, "two", id, 'c', line, null }
        });
        Xml("shipment", new Shipment {
            Id = "a\"b", Route = new List<string> { "Oslo", "Bergen" }, Lines = new List<Line> { line, line }
        });

        Exchange("binary-duration", new BinaryMessageFormatter(), 768, -new TimeSpan(1, 2, 3, 4, 500));
        Write("duration.mono", new XmlMessageFormatter(), TimeSpan.FromHours(1));
        Write("return.mono", new XmlMessageFormatter(), "a\r\nb");
        Write("objects.mono", new BinaryMessageFormatter(), new ArrayList { 1, "two" });
        Convert("return.java", "return.echo", new XmlMessageFormatter(new[] { typeof(string) }), 0, new BinaryMessageFormatter());
        Convert("camel.java", "camel.echo", new XmlMessageFormatter(new[] { typeof(Line) }), 0, new XmlMessageFormatter());
    }

    static void Both(string name, object value) {
        Xml(name, value);
        Exchange("binary-" + name, new BinaryMessageFormatter(), 768, value);
    }

    static void Xml(string name, object value) {
        Exchange("xml-" + name, new XmlMessageFormatter(new[] { value.GetType() }), 0, value);
    }

    static void Exchange(string name, IMessageFormatter formatter, int bodyType, object value) {
        Write(name + ".mono", formatter, value);
        Convert(name + ".java", name + ".echo", formatter, bodyType, formatter);
    }

    static void Convert(string from, string to, IMessageFormatter reader, int bodyType, IMessageFormatter writer) {
        var message = new Message { BodyStream = new MemoryStream(File.ReadAllBytes(Path.Combine(folder, from))) };
        message.BodyType = bodyType;
        try {
            Write(to, writer, reader.Read(message));
        } catch (Exception e) {
            File.WriteAllText(Path.Combine(folder, to), e.ToString());
        }
    }

    static void Write(string file, IMessageFormatter formatter, object value) {
        var message = new Message();
        formatter.Write(message, value);
        message.BodyStream.Position = 0;
        using (var output = File.Create(Path.Combine(folder, file))) {
            message.BodyStream.CopyTo(output);
        }
    }
}
