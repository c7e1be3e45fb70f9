"""LLVM text to an object file, at one of three tiers.

Run as a script, it reads a text and writes an object file for each tier, each after a line with its
size. It imports nothing of searchkit's, so that such a process starts quickly.
"""

import sys
from functools import cache
from typing import Any

TIERS = QUICK, FAIR, OPTIMISED = "quick", "fair", "optimised"
"""Each takes about four times as long to make as the last. Only the last runs LLVM's optimiser."""

_WARM_UP = "define i64 @same(i64 %number) { ret i64 %number }"


@cache
def processor() -> tuple[str, str]:
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    # LLVM's model of an ARM core can abort the process, as that of oryon-1 does.
    name = llvm.get_host_cpu_name() if llvm.get_process_triple().startswith("x86") else "generic"
    return name, llvm.get_host_cpu_features().flatten()


def target_machine(tier: str) -> Any:
    from llvmlite import binding as llvm

    name, features = processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(name, features, opt=TIERS.index(tier), jit=True)


def module_for(text: str, tier: str) -> Any:
    """The module that `text` becomes; printing it shows what will run."""
    from llvmlite import binding as llvm

    if tier == OPTIMISED:  # To inline first and optimise once gives better code, and sooner.
        text = text.replace(" inlinehint {", " alwaysinline {")
    machine, module = target_machine(tier), llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    if tier == OPTIMISED:
        passes = builder.getModulePassManager()
    else:
        passes = llvm.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
    passes.run(module, builder)
    return module


def object_file(text: str, tier: str) -> bytes:
    return bytes(target_machine(tier).emit_object(module_for(text, tier)))


def _main(packages: str, *tiers: str) -> None:
    sys.path.append(packages)
    object_file(_WARM_UP, tiers[0])  # The text is still being written.
    text = sys.stdin.buffer.read(int(sys.stdin.buffer.readline())).decode()
    for tier in tiers:
        binary = object_file(text, tier)
        sys.stdout.buffer.write(b"%d\n%b" % (len(binary), binary))
        sys.stdout.flush()


if __name__ == "__main__":
    _main(*sys.argv[1:])
