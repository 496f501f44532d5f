package dev.holdfast.adapters.cli.kinds;

import picocli.CommandLine.Command;

@Command(
    name = "kinds",
    description = "Declares a site's own kinds of record, or lists those in force.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {ApplyKindsCommand.class, ListKindsCommand.class})
public final class KindsCommand {}
