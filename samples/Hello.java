import dev.lanner.jms.LannerConnectionFactory;

public class Hello {
    public static void main(String[] args) {
        try (var context = new LannerConnectionFactory("lanner://localhost:18010?createQueues=true").createContext()) {
            var queue = context.createQueue("greetings");
            context.createProducer().send(queue, "Hello, Lanner");
            System.out.println(context.createConsumer(queue).receiveBody(String.class, 5000));
        }
    }
}
