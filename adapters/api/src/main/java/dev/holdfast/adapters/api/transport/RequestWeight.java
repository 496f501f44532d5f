package dev.holdfast.adapters.api.transport;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the fields of a request before it is parsed, also those of the records in an Any. */
final class RequestWeight {
  static final int BYTES_PER_FIELD = 24;

  /** As deep as protobuf parses. */
  private static final int DEEPEST = 100;

  /** For what may have just been declared elsewhere. The largest request passes at this rate. */
  private static final int UNKNOWN_BYTES_PER_FIELD = 10;

  private final List<Descriptor> declared;
  private long fields;
  private long nameBytes;

  private RequestWeight(List<Descriptor> declared) {
    this.declared = declared;
  }

  static long of(byte[] request, Descriptor type, List<Descriptor> declared) throws IOException {
    RequestWeight weight = new RequestWeight(declared);
    weight.add(CodedInputStream.newInstance(request), type, 0, false);
    return weight.fields + weight.nameBytes / BYTES_PER_FIELD;
  }

  private void add(CodedInputStream in, Descriptor type, int depth, boolean inRecord)
      throws IOException {
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      fields++;
      FieldDescriptor field = type.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
      int wireType = WireFormat.getTagWireType(tag);
      boolean delimited = wireType == WireFormat.WIRETYPE_LENGTH_DELIMITED;
      if (depth > DEEPEST || wireType == WireFormat.WIRETYPE_START_GROUP) {
        throw new InvalidProtocolBufferException("No request nests like this.");
      }
      if (field != null && inRecord && !type.getOptions().getMapEntry()) {
        nameBytes += field.getName().length(); // It is stored with each value.
      }
      if (field != null && delimited && field.getType() == FieldDescriptor.Type.MESSAGE) {
        int outer = in.pushLimit(in.readRawVarint32());
        if (!inRecord && field.getMessageType().equals(Any.getDescriptor())) {
          addRecord(in);
        } else {
          add(in, field.getMessageType(), depth + 1, inRecord);
        }
        in.popLimit(outer);
      } else if (!inRecord) {
        in.skipField(tag);
      } else if (field == null && delimited) {
        fields += in.readBytes().size() / UNKNOWN_BYTES_PER_FIELD;
      } else if (field != null && delimited && field.isPackable()) {
        int outer = in.pushLimit(in.readRawVarint32());
        for (; !in.isAtEnd(); fields++) {
          addValue(in, field, field.getLiteType().getWireType());
        }
        in.popLimit(outer);
      } else {
        addValue(in, field, wireType);
      }
    }
  }

  private void addValue(CodedInputStream in, @Nullable FieldDescriptor field, int wireType)
      throws IOException {
    if (field != null
        && field.getType() == FieldDescriptor.Type.ENUM
        && wireType == WireFormat.WIRETYPE_VARINT) {
      EnumValueDescriptor value = field.getEnumType().findValueByNumber(in.readEnum());
      nameBytes += value == null ? 0 : value.getName().length();
    } else {
      in.skipField(wireType); // Of a tag, it reads only the wire type.
    }
  }

  private void addRecord(CodedInputStream in) throws IOException {
    ByteString bytes = ByteString.EMPTY;
    String url = "";
    for (int tag = in.readTag(); tag != 0; tag = in.readTag(), fields++) {
      switch (tag) {
        case Any.TYPE_URL_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED ->
            url = in.readString();
        case Any.VALUE_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED ->
            bytes = in.readBytes();
        default -> throw new InvalidProtocolBufferException("An Any has no other field.");
      }
    }
    String name = url.substring(url.lastIndexOf('/') + 1);
    Descriptor type =
        declared.stream().filter(each -> each.getFullName().equals(name)).findAny().orElse(null);
    try {
      if (type != null) {
        add(bytes.newCodedInput(), type, 0, true);
        return;
      }
    } catch (InvalidProtocolBufferException malformed) {
      // That is the fault of one write, which a batch refuses by itself.
    }
    fields += bytes.size() / UNKNOWN_BYTES_PER_FIELD;
  }
}
