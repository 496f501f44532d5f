package dev.holdfast.adapters.api.message;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.holdfast.domain.customer.Customer;
import dev.holdfast.v1.UpdateCustomerRequest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A message that strays from the shared names is refused when the server starts. */
class ConventionsTest {
  private final MessageCatalog catalog = new MessageCatalog(null);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "validate_only",
        "request_id",
        "reservation_token",
        "keep_reservation",
        "merge",
        "update_mask",
        "comment"
      })
  void aMisspeltFieldOfARequest(String field) throws DescriptorValidationException {
    Descriptor misspelt = misspell(UpdateCustomerRequest.getDescriptor(), field);

    assertThatThrownBy(() -> new WriteReader(catalog, misspelt)).hasMessageContaining(field + "x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"version", "email", "delete_time"})
  void aMisspeltFieldOfARecord(String field) throws DescriptorValidationException {
    Message misspelt =
        DynamicMessage.getDefaultInstance(
            misspell(dev.holdfast.v1.Customer.getDescriptor(), field));

    assertThatThrownBy(() -> new KindMessages(Customer.KIND, misspelt)).hasMessageContaining(field);
  }

  private static Descriptor misspell(Descriptor type, String name)
      throws DescriptorValidationException {
    FileDescriptorProto.Builder file = type.getFile().toProto().toBuilder();
    file.getMessageTypeBuilder(type.getIndex())
        .getFieldBuilder(type.findFieldByName(name).getIndex())
        .setName(name + "x");
    return FileDescriptor.buildFrom(
            file.build(), type.getFile().getDependencies().toArray(FileDescriptor[]::new))
        .findMessageTypeByName(type.getName());
  }
}
