package dev.lanner.benchmark.bean;

import dev.lanner.benchmark.load.BeanTraffic;
import dev.lanner.benchmark.load.Body;
import dev.lanner.benchmark.load.Style;
import dev.lanner.benchmark.load.Timing;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** The first request starts the run. Each answers with the rate, or with nothing if the run is still going. */
@WebServlet("/run")
public class RunServlet extends HttpServlet {
    static final String QUEUE = "java:/jms/queue/orders";
    static final String SESSIONS = "8";
    static final BeanTraffic TRAFFIC = new BeanTraffic();

    private static final long serialVersionUID = 1;
    private static final int ANSWER_SECONDS = 60;

    private transient @Nullable FutureTask<Double> run;

    @Override
    protected synchronized void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try {
            if (run == null) {
                var timing = new Timing(
                        number(request, "warmUpMs"), number(request, "windowMs"), number(request, "windows"));
                BeanTraffic.Supply supply = supply(new Body(number(request, "bodyBytes")));
                run = new FutureTask<>(() -> TRAFFIC.run(supply, timing));
                new Thread(run).start();
            }
            response.getWriter().print(run.get(ANSWER_SECONDS, TimeUnit.SECONDS));
        } catch (TimeoutException stillGoing) {
            response.setStatus(HttpServletResponse.SC_ACCEPTED);
        } catch (ExecutionException | InterruptedException | NamingException e) {
            throw new ServletException(e);
        }
    }

    private static int number(HttpServletRequest request, String name) {
        return Integer.parseInt(request.getParameter(name));
    }

    @SuppressWarnings("BanJNDI") // The names are constants.
    private static BeanTraffic.Supply supply(Body body) throws NamingException {
        ConnectionFactory factory = InitialContext.doLookup("java:comp/DefaultJMSConnectionFactory");
        UserTransaction transaction = InitialContext.doLookup("java:jboss/UserTransaction");
        Queue queue = InitialContext.doLookup(QUEUE);
        return first -> {
            transaction.begin();
            try (Connection connection = factory.createConnection()) {
                Session session = connection.createSession();
                MessageProducer producer = session.createProducer(queue);
                for (int i = 0; i < Style.BATCH; i++) {
                    BytesMessage message = session.createBytesMessage();
                    message.writeBytes(body.numbered(first + i));
                    producer.send(message);
                }
            }
            transaction.commit();
        };
    }
}
