//! The flags of DXC that are not honoured. A name that ends in `*` stands for all that start so.

/// These cannot change what is written, or ask for what is done anyway.
const HARMLESS: &[&str] = &[
    // How the compiler talks.
    "nologo",
    "verbose",
    "v",
    "all-warnings",
    "Qunused-arguments",
    "fdiagnostics-*",
    "fno-diagnostics-*",
    "fcolor-diagnostics",
    "fno-color-diagnostics",
    "ferror-limit=*",
    "fconstexpr-backtrace-limit=*",
    "fdisable-loc-tracking",
    "disable-exception-handling",
    // The defaults.
    "Qstrip-reflect-from-dxil",
    "Qsource-in-debug-module",
    "disable-lifetime-markers",
    "ffinite-math-only",
    // Flags of FXC that DXC takes and does nothing with.
    "Ges",
    "Cc",
    "Ni",
    "No",
    "Lx",
    "no-legacy-cbuf-layout",
    "not-use-legacy-cbuf-load",
];

/// Flags that are refused for one reason.
pub struct Refusal {
    names: &'static [&'static str],
    /// Ends the sentence "-X is not supported:".
    pub reason: &'static str,
    pub remedy: &'static str,
}

#[rustfmt::skip]
const REFUSALS: &[Refusal] = &[
    Refusal {
        names: &["spirv", "metal", "fspv-*", "fvk-*", "vkbr", "Oconfig=*"],
        reason: "dxil-prep writes only DXIL",
        remedy: "use DXC for other targets",
    },
    Refusal {
        names: &["preserve-intermediate-values"],
        reason: "debug information never changes the code",
        remedy: "give -Od, under which fewer variables are optimized away",
    },
    Refusal {
        names: &["Qpdb-in-private"],
        reason: "dxil-prep does not write private data",
        remedy: "give -Qembed_debug, or -Fd FILE",
    },
    Refusal {
        names: &["recompile"],
        reason: "this command takes only HLSL",
        remedy: "compile the source again",
    },
    Refusal {
        names: &["Qkeep-reflect-in-dxil"],
        reason: "dxil-prep keeps reflection in a part of its own",
        remedy: "leave it out",
    },
    Refusal {
        names: &["Gec", "flegacy-resource-reservation"],
        reason: "dxil-prep does not have FXC's old rules",
        remedy: "leave it out, and check the shader's globals and registers",
    },
    Refusal {
        names: &["Gfa", "Gfp"],
        reason: "dxil-prep gives no hint to every branch at once",
        remedy: "leave it out, or write [flatten] or [branch] where it matters",
    },
    Refusal {
        names: &["fno-finite-math-only", "funsafe-math-optimizations",
            "fno-unsafe-math-optimizations", "fassociative-math", "fno-associative-math",
            "fno-reciprocal-math", "fsigned-zeros", "fhonor-*", "fno-honor-*",
            "flimited-precision=*", "precise-output"],
        reason: "arithmetic is either fast or precise",
        remedy: "write `precise` where it matters, or give -Gis",
    },
    Refusal {
        names: &["opt-disable", "opt-enable", "opt-select", "memdep-block-scan-limit",
            "fnew-inlining-behavior", "enable-lifetime-markers", "force-zero-store-lifetimes",
            "fconstexpr-*"],
        reason: "it tunes a part of DXC that dxil-prep does not have",
        remedy: "leave it out",
    },
    Refusal {
        names: &["ast-dump*", "fcgl", "Odump", "print-before*", "print-after*", "ftime-*",
            "verify", "verify=*", "skip-serialization", "help-hidden"],
        reason: "it shows DXC's own workings",
        remedy: "-stop-after hlsl prints the front end's IR, and -stop-after PASS any later one",
    },
    Refusal {
        names: &["H", "Vi"],
        reason: "dxil-prep does not trace includes",
        remedy: "-M lists the files that are read",
    },
    Refusal {
        names: &["dumpbin"],
        reason: "this command takes only HLSL",
        remedy: "run `dxil-prep disassemble`",
    },
    Refusal {
        names: &["setrootsignature*", "verifyrootsignature*"],
        reason: "this command takes a root signature only from the source",
        remedy: "give -rootsig-define, or run `dxil-prep compile --root-signature TEXT`",
    },
    Refusal {
        names: &["link"],
        reason: "dxil-prep does not link libraries",
        remedy: "compile their sources as one file",
    },
    Refusal {
        names: &["setprivate*", "getprivate*"],
        reason: "dxil-prep does not write private data",
        remedy: "keep it in a file of its own",
    },
    Refusal {
        names: &["import-binding-table*", "binding-table-define"],
        reason: "dxil-prep does not read binding tables",
        remedy: "write `register` in the source",
    },
    Refusal {
        names: &["external", "external-fn", "ignore-opt-semdefs", "ignore-semdef",
            "override-semdef"],
        reason: "dxil-prep loads no extensions",
        remedy: "leave it out",
    },
    Refusal {
        names: &["ignore-line-directives"],
        reason: "`#line` always counts",
        remedy: "leave it out",
    },
    Refusal {
        names: &["Po"],
        reason: "it is an old spelling",
        remedy: "give -P -Fi FILE",
    },
];

fn is_among(name: &str, patterns: &[&str]) -> bool {
    patterns
        .iter()
        .any(|pattern| match pattern.strip_suffix('*') {
            Some(start) => name.starts_with(start),
            None => name == *pattern,
        })
}

/// `name` has a `-` for each `_`.
pub fn is_harmless(name: &str) -> bool {
    is_among(name, HARMLESS)
}

/// `name` has a `-` for each `_`.
pub fn refusal_of(name: &str) -> Option<&'static Refusal> {
    REFUSALS
        .iter()
        .find(|refusal| is_among(name, refusal.names))
}
