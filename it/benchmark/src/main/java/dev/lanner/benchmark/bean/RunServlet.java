package dev.lanner.benchmark.bean;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.TRANSACTED_BEAN;

import dev.lanner.benchmark.load.BeanTraffic;
import dev.lanner.benchmark.load.Payload;
import dev.lanner.benchmark.load.Sample;
import dev.lanner.benchmark.row.Row;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Message;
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
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** A request starts a row, unless one is running. It answers with the sample, or with nothing if there is none yet. */
@WebServlet("/run")
public class RunServlet extends HttpServlet {
    static final String PLAIN_QUEUE = "jms/queue/plain";
    static final String TRANSACTED_QUEUE = "jms/queue/transacted";
    static final String SESSIONS = "8";

    private static final long serialVersionUID = 1;
    private static final int ANSWER_SECONDS = 60;

    private static volatile @Nullable BeanTraffic traffic;

    private transient @Nullable FutureTask<Sample> run;

    static void arrive(Message message) {
        Objects.requireNonNull(traffic).arrive(message);
    }

    @Override
    protected synchronized void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try {
            if (run == null) {
                run = start(Row.parse(request.getParameter("row")));
            }
            response.getWriter().print(run.get(ANSWER_SECONDS, TimeUnit.SECONDS));
            run = null;
        } catch (TimeoutException stillGoing) {
            response.setStatus(HttpServletResponse.SC_ACCEPTED);
        } catch (ExecutionException | InterruptedException | NamingException e) {
            throw new ServletException(e);
        }
    }

    private static FutureTask<Sample> start(Row row) throws NamingException {
        BeanTraffic.Supply supply = supply(row);
        var fresh = new BeanTraffic(row);
        traffic = fresh;
        var run = new FutureTask<>(() -> fresh.run(supply));
        new Thread(run).start();
        return run;
    }

    @SuppressWarnings("BanJNDI") // The names are constants.
    private static BeanTraffic.Supply supply(Row row) throws NamingException {
        ConnectionFactory factory = InitialContext.doLookup("java:comp/DefaultJMSConnectionFactory");
        UserTransaction transaction = InitialContext.doLookup("java:comp/UserTransaction");
        Queue queue = InitialContext.doLookup(row.is(TRANSACTED_BEAN) ? TRANSACTED_QUEUE : PLAIN_QUEUE);
        var payload = new Payload(row);
        int batch = row.number(BATCH);
        return first -> {
            transaction.begin();
            try (Connection connection = factory.createConnection()) {
                Session session = connection.createSession();
                MessageProducer producer = session.createProducer(queue);
                for (int i = 0; i < batch; i++) {
                    producer.send(payload.create(session, first + i));
                }
            }
            transaction.commit();
        };
    }
}
