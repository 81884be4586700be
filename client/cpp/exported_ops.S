// Embeds the export of the op table. `./dev generate` writes it once for this client and Java's.
    .section .rodata
    .globl headrace_exported_ops, headrace_exported_ops_end
    .hidden headrace_exported_ops, headrace_exported_ops_end
headrace_exported_ops:
    .incbin "client/java/src/main/resources/headrace/ops.pb"
headrace_exported_ops_end:

    .section .note.GNU-stack, "", @progbits
