// The status page's files, each as a C string.
    .macro embed name, file
    .globl \name
    .hidden \name
\name:
    .incbin "\file"
    .byte 0
    .endm

    .section .rodata
    embed headrace_page_html, "server/status/page/index.html"
    embed headrace_page_css, "server/status/page/style.css"
    embed headrace_page_js, "server/status/page/page.js"

    .section .note.GNU-stack, "", @progbits
