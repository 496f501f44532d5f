package dev.holdfast.contract;

import com.google.protobuf.Descriptors.FileDescriptor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The .proto files that a site's declarations may import and yet leave out. */
public final class BundledFiles {
  private static final List<FileDescriptor> FILES =
      List.of(
          dev.holdfast.v1.CustomerServiceProto.getDescriptor(),
          dev.holdfast.v1.HistoryServiceProto.getDescriptor(),
          dev.holdfast.v1.KindServiceProto.getDescriptor(),
          dev.holdfast.v1.OptionsProto.getDescriptor(),
          dev.holdfast.v1.OrderServiceProto.getDescriptor(),
          dev.holdfast.v1.RecordServiceProto.getDescriptor(),
          dev.holdfast.v1.ReservationServiceProto.getDescriptor(),
          com.google.protobuf.ApiProto.getDescriptor(),
          com.google.protobuf.EmptyProto.getDescriptor(),
          com.google.protobuf.StructProto.getDescriptor(),
          com.google.protobuf.WrappersProto.getDescriptor(),
          com.google.rpc.CodeProto.getDescriptor(),
          com.google.rpc.ErrorDetailsProto.getDescriptor(),
          com.google.rpc.StatusProto.getDescriptor(),
          com.google.type.CalendarPeriodProto.getDescriptor(),
          com.google.type.ColorProto.getDescriptor(),
          com.google.type.DateProto.getDescriptor(),
          com.google.type.DateTimeProto.getDescriptor(),
          com.google.type.DayOfWeekProto.getDescriptor(),
          com.google.type.DecimalProto.getDescriptor(),
          com.google.type.ExprProto.getDescriptor(),
          com.google.type.FractionProto.getDescriptor(),
          com.google.type.IntervalProto.getDescriptor(),
          com.google.type.LatLngProto.getDescriptor(),
          com.google.type.LocalizedTextProto.getDescriptor(),
          com.google.type.MoneyProto.getDescriptor(),
          com.google.type.MonthProto.getDescriptor(),
          com.google.type.PhoneNumberProto.getDescriptor(),
          com.google.type.PostalAddressProto.getDescriptor(),
          com.google.type.QuaternionProto.getDescriptor(),
          com.google.type.TimeOfDayProto.getDescriptor());

  private BundledFiles() {}

  /** Those and these, with all that they import, by name. */
  public static Map<String, FileDescriptor> with(FileDescriptor... others) {
    Map<String, FileDescriptor> all = new HashMap<>();
    FILES.forEach(file -> add(file, all));
    List.of(others).forEach(file -> add(file, all));
    return Map.copyOf(all);
  }

  private static void add(FileDescriptor file, Map<String, FileDescriptor> all) {
    if (all.putIfAbsent(file.getName(), file) == null) {
      file.getDependencies().forEach(imported -> add(imported, all));
    }
  }
}
