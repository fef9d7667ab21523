"""numba's compiler, made to optimise a kernel and all that it calls just once.

Left alone, it optimises every function together with its callees and makes machine code for each,
though only a kernel's is ever run.
"""

from types import SimpleNamespace
from typing import Any

from llvmlite import binding  # type: ignore[import-untyped]
from numba.core import codegen, compiler

_Library: Any = codegen.JITCodeLibrary
_Compiler: Any = compiler.Compiler


def _run(passes: Any, builder: Any, code: Any) -> None:
    passes.run(code, builder)
    # llvmlite never frees them: its `close` finds another base class's `_dispose` first.
    binding.newpassmanagers.NewPassManager._dispose(passes)
    passes.detach()


class _Kernel(_Library):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        # numba would build passes even for a function that is only declared.
        for function in (f for f in module.functions if not f.is_declaration):
            passes, builder = self._codegen._function_pass_manager()
            _run(passes, builder, function)

    def _optimize_final_module(self) -> None:
        # Told that no other code calls a part, LLVM drops the arguments that it never reads.
        # An internal part would keep its name, and other compiled code would call it and crash.
        for function in self._final_module.functions:
            if function.linkage == binding.Linkage.linkonce_odr:
                function.linkage = binding.Linkage.private
        # Loops over a few cards gain nothing from these, which make the code much longer.
        options = binding.create_pipeline_tuning_options(speed_level=2)
        options.loop_unrolling = options.loop_interleaving = options.loop_vectorization = False
        builder = binding.create_pass_builder(self._codegen._tm, options)
        _run(builder.getModulePassManager(), builder, self._final_module)


class _Part(_Kernel):
    # numba points a function's machine code at its globals, and a part has no machine code.
    codegen = SimpleNamespace(set_env=lambda name, env: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._final_module = self._get_module_for_linking()


class Compiler(_Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        library = _Part if self.state.flags.no_cpython_wrapper else _Kernel
        self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        # These two serve only numba's tools for inspection, and hold all of the function's IR.
        return super().compile_extra(function)._replace(type_annotation=None, metadata=None)
