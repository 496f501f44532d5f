package dev.holdfast.bootstrap.faults;

import dev.holdfast.bootstrap.faults.CommitInterceptor.Catch;
import dev.holdfast.bootstrap.faults.CommitInterceptor.Point;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** A stretch of network on loopback, which can fall silent, and hold or cut a commit. */
final class Proxy implements Closeable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 128, LOOPBACK);
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final Supplier<OptionalInt> target;
  private final CommitInterceptor trap;
  private volatile boolean silent;

  private interface Job {
    void run() throws IOException;
  }

  Proxy(Supplier<OptionalInt> target, CommitInterceptor trap) throws IOException {
    this.target = target;
    this.trap = trap;
    start(this::accept, () -> {});
  }

  int port() {
    return listener.getLocalPort();
  }

  /** From now on nothing passes, not even a connection's end, as when a machine loses power. */
  void silence() {
    silent = true;
  }

  /** Ends a silence. The connections that lived through it have lost bytes, and are cut. */
  void restore() {
    if (silent) {
      links.forEach(Link::cut);
      silent = false;
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    links.forEach(Link::cut);
  }

  private void accept() throws IOException {
    while (!listener.isClosed()) {
      Link link = new Link(listener.accept());
      links.add(link);
      start(link::forwardRequests, link::end);
    }
  }

  private static void start(Job job, Runnable afterwards) {
    Runnable whole =
        () -> {
          try {
            job.run();
          } catch (IOException closed) {
            // Connections break all the time here.
          } finally {
            afterwards.run();
          }
        };
    Thread thread = new Thread(whole, "proxy");
    thread.setDaemon(true);
    thread.start();
  }

  private final class Link {
    private final Socket client;
    private final Socket server = new Socket();
    private final AtomicReference<Catch> awaitingReply = new AtomicReference<>();

    Link(Socket client) {
      this.client = client;
    }

    void forwardRequests() throws IOException {
      OptionalInt port = target.get();
      if (silent || port.isEmpty()) {
        return;
      }
      server.connect(new InetSocketAddress(LOOPBACK, port.getAsInt()));
      server.setTcpNoDelay(true);
      client.setTcpNoDelay(true);
      start(this::forwardReplies, this::end);
      byte[] bytes = new byte[1 << 16];
      for (int length; (length = client.getInputStream().read(bytes)) > 0; ) {
        Catch caught = trap.spring(bytes, length).orElse(null);
        int sent = 0;
        if (caught != null && caught.point == Point.BEFORE_REPLY) {
          awaitingReply.set(caught);
        } else if (caught != null) {
          sent = length / 2;
          send(server, bytes, 0, sent);
          if (!caught.hold()) {
            return;
          }
        }
        send(server, bytes, sent, length);
      }
    }

    void forwardReplies() throws IOException {
      byte[] bytes = new byte[1 << 16];
      for (int length; (length = server.getInputStream().read(bytes)) > 0; ) {
        Catch caught = awaitingReply.getAndSet(null);
        if (caught != null && !caught.hold()) {
          return;
        }
        send(client, bytes, 0, length);
      }
    }

    private void send(Socket to, byte[] bytes, int start, int end) throws IOException {
      if (!silent) {
        to.getOutputStream().write(bytes, start, end - start);
      }
    }

    void end() {
      if (!silent) {
        cut();
      }
    }

    void cut() {
      try (client;
          server) {
        links.remove(this);
      } catch (IOException alreadyBroken) {
        // It is as closed as it can be.
      }
    }
  }
}
