package dev.holdfast.application.commit;

import dev.holdfast.application.port.DeclarationPort;
import dev.holdfast.application.port.KindCompiler;
import dev.holdfast.domain.kind.Catalog;
import dev.holdfast.domain.kind.Kind;
import java.util.List;

/**
 * The catalog that this instance knows. Nothing polls for a newer one. A commit learns of it from
 * its transaction, and whoever meets a name or a field that this one lacks looks again.
 */
public final class Catalogs {
  private final DeclarationPort store;
  private final KindCompiler compiler;
  private volatile Catalog current;

  public Catalogs(DeclarationPort store, KindCompiler compiler) {
    this.store = store;
    this.compiler = compiler;
    current = load(store, compiler);
  }

  public Catalog current() {
    return current;
  }

  /** That generation's, or a later one. It may wait for the database. */
  public Catalog at(long generation) {
    Catalog known = current;
    return known.generation() == generation ? known : latest();
  }

  /** It waits for the database. */
  public synchronized Catalog latest() {
    if (store.latestNumber() != current.generation()) {
      current = load(store, compiler);
    }
    return current;
  }

  private static Catalog load(DeclarationPort store, KindCompiler compiler) {
    DeclarationPort.Generation generation = store.latest();
    List<Kind> inForce = compiler.compile(generation.inForce().files());
    if (generation.coming() == null) {
      return new Catalog(generation.number(), inForce, List.of());
    }
    // A kind that is about to lose fields has no records, and must gain none meanwhile.
    List<Kind> coming = compiler.compile(generation.coming());
    return new Catalog(
        generation.number(),
        inForce.stream().filter(kind -> kind.lostIn(coming).isEmpty()).toList(),
        coming);
  }
}
