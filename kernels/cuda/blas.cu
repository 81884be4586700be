// cuBLAS takes matrices column by column, and a matrix that is stored row by row is its transpose
// in that order. So c = a * b is computed as c' = b' * a', with the factors swapped.
#include "kernels/cuda/blas.h"

namespace headrace::gpu {
namespace {

using Layout = Owned<cublasLtMatrixLayout_t, cublasLtMatrixLayoutDestroy>;

struct Declined {
  cublasStatus_t status;
};

void Try(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw Declined{status};
}

// `rows` and `columns` are those of the factor as it is multiplied.
void Describe(const Gemm& gemm, const Gemm::Factor& factor, int64_t rows, int64_t columns,
              Layout& layout) {
  const cudaDataType_t type = gemm.type == Type::kFloat  ? CUDA_R_32F
                              : gemm.type == Type::kHalf ? CUDA_R_16F
                                                         : CUDA_R_16BF;
  Try(cublasLtMatrixLayoutCreate(layout.out(), type, factor.transposed ? rows : columns,
                                 factor.transposed ? columns : rows, factor.pitch));
  if (gemm.batch == 1) return;
  const auto batch = static_cast<int32_t>(gemm.batch);
  if (batch != gemm.batch) throw Declined{CUBLAS_STATUS_NOT_SUPPORTED};
  Try(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &batch,
                                       sizeof(batch)));
  Try(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
                                       &factor.batch_stride, sizeof(int64_t)));
}

}  // namespace

struct Blas::Plan {
  template <typename T>
  void Set(cublasLtMatmulDescAttributes_t attribute, T value) const {
    Try(cublasLtMatmulDescSetAttribute(product, attribute, &value, sizeof(value)));
  }

  void Make(cublasLtHandle_t handle, const Gemm& gemm, uint64_t workspace_size) {
    Try(cublasLtMatmulDescCreate(
        product.out(),
        gemm.type == Type::kFloat ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F, CUDA_R_32F));
    Set<int32_t>(CUBLASLT_MATMUL_DESC_TRANSA, gemm.b.transposed ? CUBLAS_OP_T : CUBLAS_OP_N);
    Set<int32_t>(CUBLASLT_MATMUL_DESC_TRANSB, gemm.a.transposed ? CUBLAS_OP_T : CUBLAS_OP_N);
    if (gemm.epilogue.bias != 0) {
      Set<uint32_t>(CUBLASLT_MATMUL_DESC_EPILOGUE,
                    gemm.epilogue.relu ? CUBLASLT_EPILOGUE_RELU_BIAS : CUBLASLT_EPILOGUE_BIAS);
      Set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, Pointer(gemm.epilogue.bias));
    } else if (gemm.epilogue.relu) {
      Set<uint32_t>(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_RELU);
    }
    Describe(gemm, gemm.a, gemm.rows, gemm.depth, a);
    Describe(gemm, gemm.b, gemm.depth, gemm.columns, b);
    Describe(gemm, {.pitch = gemm.columns, .batch_stride = gemm.rows * gemm.columns}, gemm.rows,
             gemm.columns, c);

    Owned<cublasLtMatmulPreference_t, cublasLtMatmulPreferenceDestroy> preference;
    Try(cublasLtMatmulPreferenceCreate(preference.out()));
    Try(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                             &workspace_size, sizeof(workspace_size)));
    const uint32_t partial_sums = CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE;  // Never in 16 bits.
    Try(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK,
                                             &partial_sums, sizeof(partial_sums)));
    const uint32_t alignment = kLibraryAlignment;
    for (const auto attribute :
         {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
          CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES}) {
      Try(cublasLtMatmulPreferenceSetAttribute(preference, attribute, &alignment,
                                               sizeof(alignment)));
    }
    int found = 0;
    Try(cublasLtMatmulAlgoGetHeuristic(handle, product, b, a, c, c, preference, 1, &best, &found));
    if (found == 0) throw Declined{CUBLAS_STATUS_NOT_SUPPORTED};
  }

  Owned<cublasLtMatmulDesc_t, cublasLtMatmulDescDestroy> product;
  Layout a, b, c;
  cublasLtMatmulHeuristicResult_t best = {};
  cublasStatus_t status = CUBLAS_STATUS_SUCCESS;  // Of making the plan.
};

Blas::Blas(Workspace workspace) : workspace_(workspace) {}
Blas::~Blas() = default;

const Blas::Plan& Blas::PlanFor(const Gemm& gemm) {
  Gemm sizes = gemm;
  sizes.a.address = sizes.b.address = sizes.c = 0;
  sizes.epilogue.bias = gemm.epilogue.bias != 0;
  if (plans_.size() > kMaxPlans) plans_.clear();
  std::unique_ptr<Plan>& plan = plans_[BytesOf(sizes)];
  if (plan != nullptr) return *plan;
  plan = std::make_unique<Plan>();
  try {
    plan->Make(handle_, gemm, workspace_.size);
  } catch (const Declined& declined) {
    plan->status = declined.status;
  }
  return *plan;
}

const char* Blas::Launch(const Gemm& gemm, cudaStream_t stream) {
  const float one = 1, zero = 0;
  try {
    if (handle_ == nullptr) Try(cublasLtCreate(handle_.out()));
    const Plan& plan = PlanFor(gemm);
    Try(plan.status);
    if (gemm.epilogue.bias != 0) {
      plan.Set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, Pointer(gemm.epilogue.bias));
    }
    Try(cublasLtMatmul(handle_, plan.product, &one, Pointer(gemm.b.address), plan.b,
                       Pointer(gemm.a.address), plan.a, &zero, Pointer(gemm.c), plan.c,
                       Pointer(gemm.c), plan.c, &plan.best.algo, workspace_.data, workspace_.size,
                       stream));
    return nullptr;
  } catch (const Declined& declined) {
    return cublasLtGetStatusName(declined.status);
  }
}

}  // namespace headrace::gpu
