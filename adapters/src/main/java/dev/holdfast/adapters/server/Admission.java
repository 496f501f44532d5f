package dev.holdfast.adapters.server;

import com.google.protobuf.Message;
import dev.holdfast.adapters.grpc.ApiError;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.Status;

/** Bounds the calls in flight and the memory that their messages take. */
final class Admission {
  private final Capacity calls;
  private final Capacity bytes;

  Admission(long mostCalls, long mostBytes) {
    calls = new Capacity(mostCalls);
    bytes = new Capacity(mostBytes);
  }

  long callsInFlight() {
    return calls.used();
  }

  <Q, A> ServerCallHandler<Q, A> guard(
      MethodDescriptor<Q, A> method, ServerCallHandler<Q, A> next) {
    String name = method.getFullMethodName();
    // Holdfast's streams have bounds of their own, and would otherwise crowd out the saves.
    boolean lasts = name.startsWith("holdfast.") && !method.getType().serverSendsOneMessage();
    boolean readsMany = name.contains("/List") || name.contains("/BatchGet");
    return (call, headers) -> {
      Ticket ticket = Ticket.current();
      if (!ticket.admit(call, calls, bytes)) {
        return new ServerCall.Listener<>() {};
      }
      return new SimpleForwardingServerCallListener<>(
          next.startCall(readsMany ? answerIfThereIsRoom(call, ticket) : call, headers)) {
        @Override
        public void onMessage(Q message) {
          if (!ticket.refused()) {
            super.onMessage(message);
          }
        }

        @Override
        public void onHalfClose() {
          if (ticket.handOver()) {
            super.onHalfClose();
          }
          if (lasts) {
            ticket.release();
          }
        }
      };
    };
  }

  /** A page stays in memory until its caller reads it. Unlike a write, it can still be refused. */
  private static <Q, A> ServerCall<Q, A> answerIfThereIsRoom(ServerCall<Q, A> call, Ticket ticket) {
    return new SimpleForwardingServerCall<>(call) {
      @Override
      public void sendMessage(A page) {
        if (ticket.makeRoom(((Message) page).getSerializedSize())) {
          super.sendMessage(page);
        } else {
          ticket.refuse(ApiError.overloaded());
        }
      }

      @Override
      public void close(Status status, Metadata trailers) {
        if (!ticket.refused()) {
          super.close(status, trailers);
        }
      }
    };
  }
}
