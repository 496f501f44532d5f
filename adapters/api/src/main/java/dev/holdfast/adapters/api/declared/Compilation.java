package dev.holdfast.adapters.api.declared;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Rule;
import dev.holdfast.domain.kind.Violation;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compiles one declaration. It goes on after a problem where it can, so as to report them all. */
final class Compilation {
  private final Report report = new Report();
  private final Map<String, DeclaredKind> kinds;
  private final Expressions expressions;
  private final Constraints constraints;

  private Compilation(ByteString declaration) {
    SiteFiles site = SiteFiles.read(declaration, report);
    kinds = KindFinder.find(site, report);
    List<FileDescriptor> files = new ArrayList<>(site.files());
    files.add(dev.holdfast.v1.RecordProto.getDescriptor());
    Regexes regexes = new Regexes();
    expressions = new Expressions(files, regexes);
    constraints = new Constraints(site, expressions, regexes, report);
  }

  static List<Kind> kindsOf(ByteString declaration) {
    Compilation compilation = new Compilation(declaration);
    List<Kind> kinds = compilation.kinds.values().stream().map(compilation::compile).toList();
    compilation.report.refuseIfAny();
    return kinds;
  }

  private Kind compile(DeclaredKind declared) {
    Kind base = declared.messages().kind();
    Totals totals = new Totals(declared, kinds, expressions, report);
    List<Rule> rules = new ArrayList<>(base.rules());
    if (!declared.isBuiltIn()) {
      rules.add(Rule.ofEverySave(save -> checkSize(declared, save.after())));
      rules.addAll(constraints.rulesOf(declared));
    }
    rules.addAll(new SiteRules(declared, totals.types(), expressions, report).all());
    return new Kind(
        base.pattern(),
        base.fields(),
        base.maps(),
        List.copyOf(rules),
        new ComputedFields(declared, expressions, report),
        new Indexes(declared, kinds.keySet(), report).all(),
        totals.all(),
        declared.messages());
  }

  private static Optional<Violation> checkSize(DeclaredKind kind, Fields values) {
    try {
      kind.messages().checkSize(values);
      return Optional.empty();
    } catch (InvalidValueException tooLarge) {
      return Optional.of(Violation.ofField("", tooLarge.problem()));
    }
  }
}
