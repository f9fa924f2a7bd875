# Makes burin the back end of GPUCompiler in this session. Include it after `using AMDGPU`, `OpenCL` or `oneAPI`.
#
# GPUCompiler reads the path of a back end's library from a JLL package at each compile, and this replaces that path.
let
    back_ends = [
        ("AMDGPU_LLVM_Backend_jll", :libamdgpu, "libburin-julia-amdgpu.so", "BURIN_JULIA_AMDGPU_LLVM"),
        ("SPIRV_LLVM_Backend_jll", :libspirv, "libburin-julia-spirv.so", "BURIN_JULIA_SPIRV_LLVM"),
    ]
    loaded = Dict(id.name => package for (id, package) in Base.loaded_modules)

    # A package's image would keep the kernels past any change of burin, and give them to sessions that want LLVM's.
    if ccall(:jl_generating_output, Cint, ()) == 1
        error("burin: include burin.jl at run time, not while a package is precompiled")
    end
    if !any(haskey(loaded, name) for (name,) in back_ends)
        error("burin: neither $(join(first.(back_ends), " nor ")) is loaded; include burin.jl after your GPU package")
    end

    ENV["BURIN_JULIA_INT128_ALIGNMENT"] = Base.datatype_alignment(Int128)
    for (name, product, file, variable) in back_ends
        haskey(loaded, name) || continue
        package = loaded[name]
        if !isdefined(package, product)
            error("burin: this release of $name has no $product to replace; burin needs one that has, such as 23.1")
        end
        ours, theirs = joinpath(@__DIR__, file), getglobal(package, product)
        basename(theirs) == file || (ENV[variable] = theirs)
        Base.Libc.Libdl.dlopen(ours) # fails here if it must, and reports even if it is never called
        setglobal!(package, product, ours)
    end
end
