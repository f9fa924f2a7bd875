define amdgpu_kernel void @E_32_32_4(i64* noalias align 32 %data0, i64* noalias align 32 %data1, i64* noalias align 32 %data2) #0
{
  %v0 = tail call i32 @llvm.amdgcn.workgroup.id.x(); 
  %v1 = tail call i32 @llvm.amdgcn.workitem.id.x(); 
  %v2 = shl i32 %v0, 7
  %v3 = shl i32 %v1, 2
  %v4 = add nsw i32 %v2, %v3
  %v5 = add nsw i32 %v4, 1
  %v6 = getelementptr inbounds i64, i64* %data1, i32 %v5
  %v7 = load i64, i64* %v6
  %v8 = add nsw i32 %v4, 2
  %v9 = getelementptr inbounds i64, i64* %data1, i32 %v8
  %v10 = load i64, i64* %v9
  %v11 = add nsw i32 %v4, 3
  %v12 = getelementptr inbounds i64, i64* %data1, i32 %v11
  %v13 = load i64, i64* %v12
  %v14 = getelementptr inbounds i64, i64* %data1, i32 %v4
  %v15 = load i64, i64* %v14
  %v16 = getelementptr inbounds i64, i64* %data2, i32 %v5
  %v17 = load i64, i64* %v16
  %v18 = getelementptr inbounds i64, i64* %data2, i32 %v8
  %v19 = load i64, i64* %v18
  %v20 = getelementptr inbounds i64, i64* %data2, i32 %v11
  %v21 = load i64, i64* %v20
  %v22 = getelementptr inbounds i64, i64* %data2, i32 %v4
  %v23 = load i64, i64* %v22
  %v24 = getelementptr inbounds i64, i64* %data0, i32 %v5
  %v25 = getelementptr inbounds i64, i64* %data0, i32 %v8
  %v26 = getelementptr inbounds i64, i64* %data0, i32 %v11
  %v27 = getelementptr inbounds i64, i64* %data0, i32 %v4
  %v28 = srem i64 %v7, %v17
  %v29 = icmp slt i64 %v7, 0
  %v30 = icmp slt i64 %v17, 0
  %v31 = icmp ne i64 %v28, 0
  %v32 = icmp ne i1 %v29, %v30
  %v33 = and i1 %v31, %v32
  %v34 = zext i1 %v33 to i64
  %v35 = srem i64 %v10, %v19
  %v36 = icmp slt i64 %v10, 0
  %v37 = icmp slt i64 %v19, 0
  %v38 = icmp ne i64 %v35, 0
  %v39 = icmp ne i1 %v36, %v37
  %v40 = and i1 %v38, %v39
  %v41 = zext i1 %v40 to i64
  %v42 = srem i64 %v13, %v21
  %v43 = icmp slt i64 %v13, 0
  %v44 = icmp slt i64 %v21, 0
  %v45 = icmp ne i64 %v42, 0
  %v46 = icmp ne i1 %v43, %v44
  %v47 = and i1 %v45, %v46
  %v48 = zext i1 %v47 to i64
  %v49 = srem i64 %v15, %v23
  %v50 = icmp slt i64 %v15, 0
  %v51 = icmp slt i64 %v23, 0
  %v52 = icmp ne i64 %v49, 0
  %v53 = icmp ne i1 %v50, %v51
  %v54 = and i1 %v52, %v53
  %v55 = zext i1 %v54 to i64
  %v56 = mul i64 %v34, -1
  %v57 = sdiv i64 %v7, %v17
  %v58 = add nsw i64 %v57, %v56
  %v59 = mul i64 %v41, -1
  %v60 = sdiv i64 %v10, %v19
  %v61 = add nsw i64 %v60, %v59
  %v62 = mul i64 %v48, -1
  %v63 = sdiv i64 %v13, %v21
  %v64 = add nsw i64 %v63, %v62
  %v65 = mul i64 %v55, -1
  %v66 = sdiv i64 %v15, %v23
  %v67 = add nsw i64 %v66, %v65
  store i64 %v58, i64* %v24
  store i64 %v61, i64* %v25
  store i64 %v64, i64* %v26
  store i64 %v67, i64* %v27
  ret void
}
attributes #0 = { alwaysinline nounwind "no-builtins" "amdgpu-flat-work-group-size"="1,32" "no-trapping-math"="true" }
