// Written by ./dev generate from the op table. Do not edit.
// clang-format off
package headrace;

import java.util.List;

/**
 * The part of {@link Ops} that has one method for each op. A method takes the op's inputs, then
 * the attrs that have no default and that the inputs do not imply, then any others from
 * {@link Attrs}. It returns the op's one output or list of outputs, and otherwise the operation.
 */
public abstract sealed class RawOps permits Ops {
  RawOps() {}

  abstract OperationBuilder start(String type, Attr... options);

  /** Abort. Outputs: none. Attrs: errorMsg, exitWithoutError. */
  public Operation abort(Attr... attrs) {
    return start("Abort", attrs).build();
  }

  /** Abs. */
  public Output abs(Output x) {
    return start("Abs").addInput(x).build().output(0);
  }

  /** AccumulateNV2. */
  public Output accumulateNV2(List<Output> inputs, Shape shape) {
    return start("AccumulateNV2").addInputList(inputs).setAttr("shape", shape).build().output(0);
  }

  /** AccumulatorApplyGradient. Outputs: none. */
  public Operation accumulatorApplyGradient(Output handle, Output localStep, Output gradient) {
    return start("AccumulatorApplyGradient").addInput(handle).addInput(localStep).addInput(gradient).build();
  }

  /** AccumulatorNumAccumulated. */
  public Output accumulatorNumAccumulated(Output handle) {
    return start("AccumulatorNumAccumulated").addInput(handle).build().output(0);
  }

  /** AccumulatorSetGlobalStep. Outputs: none. */
  public Operation accumulatorSetGlobalStep(Output handle, Output newGlobalStep) {
    return start("AccumulatorSetGlobalStep").addInput(handle).addInput(newGlobalStep).build();
  }

  /** AccumulatorTakeGradient. */
  public Output accumulatorTakeGradient(Output handle, Output numRequired, DataType dtype) {
    return start("AccumulatorTakeGradient").addInput(handle).addInput(numRequired).setAttr("dtype", dtype).build().output(0);
  }

  /** Acos. */
  public Output acos(Output x) {
    return start("Acos").addInput(x).build().output(0);
  }

  /** Acosh. */
  public Output acosh(Output x) {
    return start("Acosh").addInput(x).build().output(0);
  }

  /** Add. */
  public Output add(Output x, Output y) {
    return start("Add").addInput(x).addInput(y).build().output(0);
  }

  /** AddManySparseToTensorsMap. Attrs: container, sharedName. */
  public Output addManySparseToTensorsMap(Output sparseIndices, Output sparseValues, Output sparseShape, Attr... attrs) {
    return start("AddManySparseToTensorsMap", attrs).addInput(sparseIndices).addInput(sparseValues).addInput(sparseShape).build().output(0);
  }

  /** AddN. */
  public Output addN(List<Output> inputs) {
    return start("AddN").addInputList(inputs).build().output(0);
  }

  /** AddSparseToTensorsMap. Attrs: container, sharedName. */
  public Output addSparseToTensorsMap(Output sparseIndices, Output sparseValues, Output sparseShape, Attr... attrs) {
    return start("AddSparseToTensorsMap", attrs).addInput(sparseIndices).addInput(sparseValues).addInput(sparseShape).build().output(0);
  }

  /** AddV2. */
  public Output addV2(Output x, Output y) {
    return start("AddV2").addInput(x).addInput(y).build().output(0);
  }

  /** AdjustContrast. */
  public Output adjustContrast(Output images, Output contrastFactor, Output minValue, Output maxValue) {
    return start("AdjustContrast").addInput(images).addInput(contrastFactor).addInput(minValue).addInput(maxValue).build().output(0);
  }

  /** AdjustContrastv2. */
  public Output adjustContrastv2(Output images, Output contrastFactor) {
    return start("AdjustContrastv2").addInput(images).addInput(contrastFactor).build().output(0);
  }

  /** AdjustHue. */
  public Output adjustHue(Output images, Output delta) {
    return start("AdjustHue").addInput(images).addInput(delta).build().output(0);
  }

  /** AdjustSaturation. */
  public Output adjustSaturation(Output images, Output scale) {
    return start("AdjustSaturation").addInput(images).addInput(scale).build().output(0);
  }

  /** All. Attrs: keepDims. */
  public Output all(Output input, Output reductionIndices, Attr... attrs) {
    return start("All", attrs).addInput(input).addInput(reductionIndices).build().output(0);
  }

  /** AllCandidateSampler. Outputs: sampled_candidates, true_expected_count, sampled_expected_count. Attrs: seed, seed2. */
  public Operation allCandidateSampler(Output trueClasses, long numTrue, long numSampled, boolean unique, Attr... attrs) {
    return start("AllCandidateSampler", attrs).addInput(trueClasses).setAttr("num_true", numTrue).setAttr("num_sampled", numSampled).setAttr("unique", unique).build();
  }

  /** Angle. Attrs: tout. */
  public Output angle(Output input, Attr... attrs) {
    return start("Angle", attrs).addInput(input).build().output(0);
  }

  /** AnonymousHashTable. */
  public Output anonymousHashTable(DataType keyDtype, DataType valueDtype) {
    return start("AnonymousHashTable").setAttr("key_dtype", keyDtype).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** AnonymousIterator. */
  public Output anonymousIterator(DataType[] outputTypes, Shape[] outputShapes) {
    return start("AnonymousIterator").setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** AnonymousIteratorV2. Outputs: handle, deleter. */
  public Operation anonymousIteratorV2(DataType[] outputTypes, Shape[] outputShapes) {
    return start("AnonymousIteratorV2").setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build();
  }

  /** AnonymousIteratorV3. */
  public Output anonymousIteratorV3(DataType[] outputTypes, Shape[] outputShapes) {
    return start("AnonymousIteratorV3").setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** AnonymousMemoryCache. Outputs: handle, deleter. */
  public Operation anonymousMemoryCache() {
    return start("AnonymousMemoryCache").build();
  }

  /** AnonymousMultiDeviceIterator. Outputs: handle, deleter. */
  public Operation anonymousMultiDeviceIterator(String[] devices, DataType[] outputTypes, Shape[] outputShapes) {
    return start("AnonymousMultiDeviceIterator").setAttr("devices", devices).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build();
  }

  /** AnonymousMultiDeviceIteratorV3. */
  public Output anonymousMultiDeviceIteratorV3(String[] devices, DataType[] outputTypes, Shape[] outputShapes) {
    return start("AnonymousMultiDeviceIteratorV3").setAttr("devices", devices).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** AnonymousMutableDenseHashTable. Attrs: valueShape, initialNumBuckets, maxLoadFactor. */
  public Output anonymousMutableDenseHashTable(Output emptyKey, Output deletedKey, DataType valueDtype, Attr... attrs) {
    return start("AnonymousMutableDenseHashTable", attrs).addInput(emptyKey).addInput(deletedKey).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** AnonymousMutableHashTable. */
  public Output anonymousMutableHashTable(DataType keyDtype, DataType valueDtype) {
    return start("AnonymousMutableHashTable").setAttr("key_dtype", keyDtype).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** AnonymousMutableHashTableOfTensors. Attrs: valueShape. */
  public Output anonymousMutableHashTableOfTensors(DataType keyDtype, DataType valueDtype, Attr... attrs) {
    return start("AnonymousMutableHashTableOfTensors", attrs).setAttr("key_dtype", keyDtype).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** AnonymousRandomSeedGenerator. Outputs: handle, deleter. */
  public Operation anonymousRandomSeedGenerator(Output seed, Output seed2) {
    return start("AnonymousRandomSeedGenerator").addInput(seed).addInput(seed2).build();
  }

  /** AnonymousSeedGenerator. Outputs: handle, deleter. */
  public Operation anonymousSeedGenerator(Output seed, Output seed2, Output reshuffle) {
    return start("AnonymousSeedGenerator").addInput(seed).addInput(seed2).addInput(reshuffle).build();
  }

  /** Any. Attrs: keepDims. */
  public Output any(Output input, Output reductionIndices, Attr... attrs) {
    return start("Any", attrs).addInput(input).addInput(reductionIndices).build().output(0);
  }

  /** ApplyAdaMax. Attrs: useLocking. */
  public Output applyAdaMax(Output var, Output m, Output v, Output beta1Power, Output lr, Output beta1, Output beta2, Output epsilon, Output grad, Attr... attrs) {
    return start("ApplyAdaMax", attrs).addInput(var).addInput(m).addInput(v).addInput(beta1Power).addInput(lr).addInput(beta1).addInput(beta2).addInput(epsilon).addInput(grad).build().output(0);
  }

  /** ApplyAdadelta. Attrs: useLocking. */
  public Output applyAdadelta(Output var, Output accum, Output accumUpdate, Output lr, Output rho, Output epsilon, Output grad, Attr... attrs) {
    return start("ApplyAdadelta", attrs).addInput(var).addInput(accum).addInput(accumUpdate).addInput(lr).addInput(rho).addInput(epsilon).addInput(grad).build().output(0);
  }

  /** ApplyAdagrad. Attrs: useLocking, updateSlots. */
  public Output applyAdagrad(Output var, Output accum, Output lr, Output grad, Attr... attrs) {
    return start("ApplyAdagrad", attrs).addInput(var).addInput(accum).addInput(lr).addInput(grad).build().output(0);
  }

  /** ApplyAdagradDA. Attrs: useLocking. */
  public Output applyAdagradDA(Output var, Output gradientAccumulator, Output gradientSquaredAccumulator, Output grad, Output lr, Output l1, Output l2, Output globalStep, Attr... attrs) {
    return start("ApplyAdagradDA", attrs).addInput(var).addInput(gradientAccumulator).addInput(gradientSquaredAccumulator).addInput(grad).addInput(lr).addInput(l1).addInput(l2).addInput(globalStep).build().output(0);
  }

  /** ApplyAdagradV2. Attrs: useLocking, updateSlots. */
  public Output applyAdagradV2(Output var, Output accum, Output lr, Output epsilon, Output grad, Attr... attrs) {
    return start("ApplyAdagradV2", attrs).addInput(var).addInput(accum).addInput(lr).addInput(epsilon).addInput(grad).build().output(0);
  }

  /** ApplyAdam. Attrs: useLocking, useNesterov. */
  public Output applyAdam(Output var, Output m, Output v, Output beta1Power, Output beta2Power, Output lr, Output beta1, Output beta2, Output epsilon, Output grad, Attr... attrs) {
    return start("ApplyAdam", attrs).addInput(var).addInput(m).addInput(v).addInput(beta1Power).addInput(beta2Power).addInput(lr).addInput(beta1).addInput(beta2).addInput(epsilon).addInput(grad).build().output(0);
  }

  /** ApplyAddSign. Attrs: useLocking. */
  public Output applyAddSign(Output var, Output m, Output lr, Output alpha, Output signDecay, Output beta, Output grad, Attr... attrs) {
    return start("ApplyAddSign", attrs).addInput(var).addInput(m).addInput(lr).addInput(alpha).addInput(signDecay).addInput(beta).addInput(grad).build().output(0);
  }

  /** ApplyCenteredRMSProp. Attrs: useLocking. */
  public Output applyCenteredRMSProp(Output var, Output mg, Output ms, Output mom, Output lr, Output rho, Output momentum, Output epsilon, Output grad, Attr... attrs) {
    return start("ApplyCenteredRMSProp", attrs).addInput(var).addInput(mg).addInput(ms).addInput(mom).addInput(lr).addInput(rho).addInput(momentum).addInput(epsilon).addInput(grad).build().output(0);
  }

  /** ApplyFtrl. Attrs: useLocking, multiplyLinearByLr. */
  public Output applyFtrl(Output var, Output accum, Output linear, Output grad, Output lr, Output l1, Output l2, Output lrPower, Attr... attrs) {
    return start("ApplyFtrl", attrs).addInput(var).addInput(accum).addInput(linear).addInput(grad).addInput(lr).addInput(l1).addInput(l2).addInput(lrPower).build().output(0);
  }

  /** ApplyFtrlV2. Attrs: useLocking, multiplyLinearByLr. */
  public Output applyFtrlV2(Output var, Output accum, Output linear, Output grad, Output lr, Output l1, Output l2, Output l2Shrinkage, Output lrPower, Attr... attrs) {
    return start("ApplyFtrlV2", attrs).addInput(var).addInput(accum).addInput(linear).addInput(grad).addInput(lr).addInput(l1).addInput(l2).addInput(l2Shrinkage).addInput(lrPower).build().output(0);
  }

  /** ApplyGradientDescent. Attrs: useLocking. */
  public Output applyGradientDescent(Output var, Output alpha, Output delta, Attr... attrs) {
    return start("ApplyGradientDescent", attrs).addInput(var).addInput(alpha).addInput(delta).build().output(0);
  }

  /** ApplyMomentum. Attrs: useLocking, useNesterov. */
  public Output applyMomentum(Output var, Output accum, Output lr, Output grad, Output momentum, Attr... attrs) {
    return start("ApplyMomentum", attrs).addInput(var).addInput(accum).addInput(lr).addInput(grad).addInput(momentum).build().output(0);
  }

  /** ApplyPowerSign. Attrs: useLocking. */
  public Output applyPowerSign(Output var, Output m, Output lr, Output logbase, Output signDecay, Output beta, Output grad, Attr... attrs) {
    return start("ApplyPowerSign", attrs).addInput(var).addInput(m).addInput(lr).addInput(logbase).addInput(signDecay).addInput(beta).addInput(grad).build().output(0);
  }

  /** ApplyProximalAdagrad. Attrs: useLocking. */
  public Output applyProximalAdagrad(Output var, Output accum, Output lr, Output l1, Output l2, Output grad, Attr... attrs) {
    return start("ApplyProximalAdagrad", attrs).addInput(var).addInput(accum).addInput(lr).addInput(l1).addInput(l2).addInput(grad).build().output(0);
  }

  /** ApplyProximalGradientDescent. Attrs: useLocking. */
  public Output applyProximalGradientDescent(Output var, Output alpha, Output l1, Output l2, Output delta, Attr... attrs) {
    return start("ApplyProximalGradientDescent", attrs).addInput(var).addInput(alpha).addInput(l1).addInput(l2).addInput(delta).build().output(0);
  }

  /** ApplyRMSProp. Attrs: useLocking. */
  public Output applyRMSProp(Output var, Output ms, Output mom, Output lr, Output rho, Output momentum, Output epsilon, Output grad, Attr... attrs) {
    return start("ApplyRMSProp", attrs).addInput(var).addInput(ms).addInput(mom).addInput(lr).addInput(rho).addInput(momentum).addInput(epsilon).addInput(grad).build().output(0);
  }

  /** ApproximateEqual. Attrs: tolerance. */
  public Output approximateEqual(Output x, Output y, Attr... attrs) {
    return start("ApproximateEqual", attrs).addInput(x).addInput(y).build().output(0);
  }

  /** ArgMax. Attrs: outputType. */
  public Output argMax(Output input, Output dimension, Attr... attrs) {
    return start("ArgMax", attrs).addInput(input).addInput(dimension).build().output(0);
  }

  /** ArgMin. Attrs: outputType. */
  public Output argMin(Output input, Output dimension, Attr... attrs) {
    return start("ArgMin", attrs).addInput(input).addInput(dimension).build().output(0);
  }

  /** AsString. Attrs: precision, scientific, shortest, width, fill. */
  public Output asString(Output input, Attr... attrs) {
    return start("AsString", attrs).addInput(input).build().output(0);
  }

  /** Asin. */
  public Output asin(Output x) {
    return start("Asin").addInput(x).build().output(0);
  }

  /** Asinh. */
  public Output asinh(Output x) {
    return start("Asinh").addInput(x).build().output(0);
  }

  /** Assert. Outputs: none. Attrs: summarize. */
  public Operation assertOp(Output condition, List<Output> data, Attr... attrs) {
    return start("Assert", attrs).addInput(condition).addInputList(data).build();
  }

  /** AssertCardinalityDataset. */
  public Output assertCardinalityDataset(Output inputDataset, Output cardinality, DataType[] outputTypes, Shape[] outputShapes) {
    return start("AssertCardinalityDataset").addInput(inputDataset).addInput(cardinality).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Assign. Attrs: validateShape, useLocking. */
  public Output assign(Output ref, Output value, Attr... attrs) {
    return start("Assign", attrs).addInput(ref).addInput(value).build().output(0);
  }

  /** AssignAdd. Attrs: useLocking. */
  public Output assignAdd(Output ref, Output value, Attr... attrs) {
    return start("AssignAdd", attrs).addInput(ref).addInput(value).build().output(0);
  }

  /** AssignAddVariableOp. Outputs: none. */
  public Operation assignAddVariableOp(Output resource, Output value) {
    return start("AssignAddVariableOp").addInput(resource).addInput(value).build();
  }

  /** AssignSub. Attrs: useLocking. */
  public Output assignSub(Output ref, Output value, Attr... attrs) {
    return start("AssignSub", attrs).addInput(ref).addInput(value).build().output(0);
  }

  /** AssignSubVariableOp. Outputs: none. */
  public Operation assignSubVariableOp(Output resource, Output value) {
    return start("AssignSubVariableOp").addInput(resource).addInput(value).build();
  }

  /** AssignVariableOp. Outputs: none. Attrs: validateShape. */
  public Operation assignVariableOp(Output resource, Output value, Attr... attrs) {
    return start("AssignVariableOp", attrs).addInput(resource).addInput(value).build();
  }

  /** Atan. */
  public Output atan(Output x) {
    return start("Atan").addInput(x).build().output(0);
  }

  /** Atan2. */
  public Output atan2(Output y, Output x) {
    return start("Atan2").addInput(y).addInput(x).build().output(0);
  }

  /** Atanh. */
  public Output atanh(Output x) {
    return start("Atanh").addInput(x).build().output(0);
  }

  /** AudioSpectrogram. Attrs: magnitudeSquared. */
  public Output audioSpectrogram(Output input, long windowSize, long stride, Attr... attrs) {
    return start("AudioSpectrogram", attrs).addInput(input).setAttr("window_size", windowSize).setAttr("stride", stride).build().output(0);
  }

  /** AudioSummary. Attrs: maxOutputs. */
  public Output audioSummary(Output tag, Output tensor, float sampleRate, Attr... attrs) {
    return start("AudioSummary", attrs).addInput(tag).addInput(tensor).setAttr("sample_rate", sampleRate).build().output(0);
  }

  /** AudioSummaryV2. Attrs: maxOutputs. */
  public Output audioSummaryV2(Output tag, Output tensor, Output sampleRate, Attr... attrs) {
    return start("AudioSummaryV2", attrs).addInput(tag).addInput(tensor).addInput(sampleRate).build().output(0);
  }

  /** AutoShardDataset. Attrs: autoShardPolicy, numReplicas. */
  public Output autoShardDataset(Output inputDataset, Output numWorkers, Output index, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("AutoShardDataset", attrs).addInput(inputDataset).addInput(numWorkers).addInput(index).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** AvgPool. Attrs: dataFormat. */
  public Output avgPool(Output value, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("AvgPool", attrs).addInput(value).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** AvgPool3D. Attrs: dataFormat. */
  public Output avgPool3D(Output input, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("AvgPool3D", attrs).addInput(input).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** AvgPool3DGrad. Attrs: dataFormat. */
  public Output avgPool3DGrad(Output origInputShape, Output grad, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("AvgPool3DGrad", attrs).addInput(origInputShape).addInput(grad).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** AvgPoolGrad. Attrs: dataFormat. */
  public Output avgPoolGrad(Output origInputShape, Output grad, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("AvgPoolGrad", attrs).addInput(origInputShape).addInput(grad).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** BatchCholesky. */
  public Output batchCholesky(Output input) {
    return start("BatchCholesky").addInput(input).build().output(0);
  }

  /** BatchCholeskyGrad. */
  public Output batchCholeskyGrad(Output l, Output grad) {
    return start("BatchCholeskyGrad").addInput(l).addInput(grad).build().output(0);
  }

  /** BatchDataset. Attrs: metadata. */
  public Output batchDataset(Output inputDataset, Output batchSize, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("BatchDataset", attrs).addInput(inputDataset).addInput(batchSize).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** BatchDatasetV2. Attrs: parallelCopy, metadata. */
  public Output batchDatasetV2(Output inputDataset, Output batchSize, Output dropRemainder, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("BatchDatasetV2", attrs).addInput(inputDataset).addInput(batchSize).addInput(dropRemainder).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** BatchFFT. */
  public Output batchFFT(Output input) {
    return start("BatchFFT").addInput(input).build().output(0);
  }

  /** BatchFFT2D. */
  public Output batchFFT2D(Output input) {
    return start("BatchFFT2D").addInput(input).build().output(0);
  }

  /** BatchFFT3D. */
  public Output batchFFT3D(Output input) {
    return start("BatchFFT3D").addInput(input).build().output(0);
  }

  /** BatchIFFT. */
  public Output batchIFFT(Output input) {
    return start("BatchIFFT").addInput(input).build().output(0);
  }

  /** BatchIFFT2D. */
  public Output batchIFFT2D(Output input) {
    return start("BatchIFFT2D").addInput(input).build().output(0);
  }

  /** BatchIFFT3D. */
  public Output batchIFFT3D(Output input) {
    return start("BatchIFFT3D").addInput(input).build().output(0);
  }

  /** BatchMatMul. Attrs: adjX, adjY, gradX, gradY. */
  public Output batchMatMul(Output x, Output y, Attr... attrs) {
    return start("BatchMatMul", attrs).addInput(x).addInput(y).build().output(0);
  }

  /** BatchMatMulV2. Attrs: adjX, adjY, gradX, gradY. */
  public Output batchMatMulV2(Output x, Output y, Attr... attrs) {
    return start("BatchMatMulV2", attrs).addInput(x).addInput(y).build().output(0);
  }

  /** BatchMatMulV3. Attrs: adjX, adjY, gradX, gradY. */
  public Output batchMatMulV3(Output x, Output y, DataType tout, Attr... attrs) {
    return start("BatchMatMulV3", attrs).addInput(x).addInput(y).setAttr("Tout", tout).build().output(0);
  }

  /** BatchMatrixBandPart. */
  public Output batchMatrixBandPart(Output input, Output numLower, Output numUpper) {
    return start("BatchMatrixBandPart").addInput(input).addInput(numLower).addInput(numUpper).build().output(0);
  }

  /** BatchMatrixDeterminant. */
  public Output batchMatrixDeterminant(Output input) {
    return start("BatchMatrixDeterminant").addInput(input).build().output(0);
  }

  /** BatchMatrixDiag. */
  public Output batchMatrixDiag(Output diagonal) {
    return start("BatchMatrixDiag").addInput(diagonal).build().output(0);
  }

  /** BatchMatrixDiagPart. */
  public Output batchMatrixDiagPart(Output input) {
    return start("BatchMatrixDiagPart").addInput(input).build().output(0);
  }

  /** BatchMatrixInverse. Attrs: adjoint. */
  public Output batchMatrixInverse(Output input, Attr... attrs) {
    return start("BatchMatrixInverse", attrs).addInput(input).build().output(0);
  }

  /** BatchMatrixSetDiag. */
  public Output batchMatrixSetDiag(Output input, Output diagonal) {
    return start("BatchMatrixSetDiag").addInput(input).addInput(diagonal).build().output(0);
  }

  /** BatchMatrixSolve. Attrs: adjoint. */
  public Output batchMatrixSolve(Output matrix, Output rhs, Attr... attrs) {
    return start("BatchMatrixSolve", attrs).addInput(matrix).addInput(rhs).build().output(0);
  }

  /** BatchMatrixSolveLs. Attrs: fast. */
  public Output batchMatrixSolveLs(Output matrix, Output rhs, Output l2Regularizer, Attr... attrs) {
    return start("BatchMatrixSolveLs", attrs).addInput(matrix).addInput(rhs).addInput(l2Regularizer).build().output(0);
  }

  /** BatchMatrixTriangularSolve. Attrs: lower, adjoint. */
  public Output batchMatrixTriangularSolve(Output matrix, Output rhs, Attr... attrs) {
    return start("BatchMatrixTriangularSolve", attrs).addInput(matrix).addInput(rhs).build().output(0);
  }

  /** BatchNormWithGlobalNormalization. */
  public Output batchNormWithGlobalNormalization(Output t, Output m, Output v, Output beta, Output gamma, float varianceEpsilon, boolean scaleAfterNormalization) {
    return start("BatchNormWithGlobalNormalization").addInput(t).addInput(m).addInput(v).addInput(beta).addInput(gamma).setAttr("variance_epsilon", varianceEpsilon).setAttr("scale_after_normalization", scaleAfterNormalization).build().output(0);
  }

  /** BatchNormWithGlobalNormalizationGrad. Outputs: dx, dm, dv, db, dg. */
  public Operation batchNormWithGlobalNormalizationGrad(Output t, Output m, Output v, Output gamma, Output backprop, float varianceEpsilon, boolean scaleAfterNormalization) {
    return start("BatchNormWithGlobalNormalizationGrad").addInput(t).addInput(m).addInput(v).addInput(gamma).addInput(backprop).setAttr("variance_epsilon", varianceEpsilon).setAttr("scale_after_normalization", scaleAfterNormalization).build();
  }

  /** BatchSelfAdjointEigV2. Outputs: e, v. Attrs: computeV. */
  public Operation batchSelfAdjointEigV2(Output input, Attr... attrs) {
    return start("BatchSelfAdjointEigV2", attrs).addInput(input).build();
  }

  /** BatchSvd. Outputs: s, u, v. Attrs: computeUv, fullMatrices. */
  public Operation batchSvd(Output input, Attr... attrs) {
    return start("BatchSvd", attrs).addInput(input).build();
  }

  /** BatchToSpace. */
  public Output batchToSpace(Output input, Output crops, long blockSize) {
    return start("BatchToSpace").addInput(input).addInput(crops).setAttr("block_size", blockSize).build().output(0);
  }

  /** BatchToSpaceND. */
  public Output batchToSpaceND(Output input, Output blockShape, Output crops) {
    return start("BatchToSpaceND").addInput(input).addInput(blockShape).addInput(crops).build().output(0);
  }

  /** BesselI0. */
  public Output besselI0(Output x) {
    return start("BesselI0").addInput(x).build().output(0);
  }

  /** BesselI0e. */
  public Output besselI0e(Output x) {
    return start("BesselI0e").addInput(x).build().output(0);
  }

  /** BesselI1. */
  public Output besselI1(Output x) {
    return start("BesselI1").addInput(x).build().output(0);
  }

  /** BesselI1e. */
  public Output besselI1e(Output x) {
    return start("BesselI1e").addInput(x).build().output(0);
  }

  /** BesselJ0. */
  public Output besselJ0(Output x) {
    return start("BesselJ0").addInput(x).build().output(0);
  }

  /** BesselJ1. */
  public Output besselJ1(Output x) {
    return start("BesselJ1").addInput(x).build().output(0);
  }

  /** BesselK0. */
  public Output besselK0(Output x) {
    return start("BesselK0").addInput(x).build().output(0);
  }

  /** BesselK0e. */
  public Output besselK0e(Output x) {
    return start("BesselK0e").addInput(x).build().output(0);
  }

  /** BesselK1. */
  public Output besselK1(Output x) {
    return start("BesselK1").addInput(x).build().output(0);
  }

  /** BesselK1e. */
  public Output besselK1e(Output x) {
    return start("BesselK1e").addInput(x).build().output(0);
  }

  /** BesselY0. */
  public Output besselY0(Output x) {
    return start("BesselY0").addInput(x).build().output(0);
  }

  /** BesselY1. */
  public Output besselY1(Output x) {
    return start("BesselY1").addInput(x).build().output(0);
  }

  /** Betainc. */
  public Output betainc(Output a, Output b, Output x) {
    return start("Betainc").addInput(a).addInput(b).addInput(x).build().output(0);
  }

  /** BiasAdd. Attrs: dataFormat. */
  public Output biasAdd(Output value, Output bias, Attr... attrs) {
    return start("BiasAdd", attrs).addInput(value).addInput(bias).build().output(0);
  }

  /** BiasAddGrad. Attrs: dataFormat. */
  public Output biasAddGrad(Output outBackprop, Attr... attrs) {
    return start("BiasAddGrad", attrs).addInput(outBackprop).build().output(0);
  }

  /** BiasAddV1. */
  public Output biasAddV1(Output value, Output bias) {
    return start("BiasAddV1").addInput(value).addInput(bias).build().output(0);
  }

  /** Bincount. */
  public Output bincount(Output arr, Output size, Output weights) {
    return start("Bincount").addInput(arr).addInput(size).addInput(weights).build().output(0);
  }

  /** Bitcast. */
  public Output bitcast(Output input, DataType type) {
    return start("Bitcast").addInput(input).setAttr("type", type).build().output(0);
  }

  /** BitwiseAnd. */
  public Output bitwiseAnd(Output x, Output y) {
    return start("BitwiseAnd").addInput(x).addInput(y).build().output(0);
  }

  /** BitwiseOr. */
  public Output bitwiseOr(Output x, Output y) {
    return start("BitwiseOr").addInput(x).addInput(y).build().output(0);
  }

  /** BitwiseXor. */
  public Output bitwiseXor(Output x, Output y) {
    return start("BitwiseXor").addInput(x).addInput(y).build().output(0);
  }

  /** BroadcastArgs. */
  public Output broadcastArgs(Output s0, Output s1) {
    return start("BroadcastArgs").addInput(s0).addInput(s1).build().output(0);
  }

  /** BroadcastGradientArgs. Outputs: r0, r1. */
  public Operation broadcastGradientArgs(Output s0, Output s1) {
    return start("BroadcastGradientArgs").addInput(s0).addInput(s1).build();
  }

  /** BroadcastTo. */
  public Output broadcastTo(Output input, Output shape) {
    return start("BroadcastTo").addInput(input).addInput(shape).build().output(0);
  }

  /** Bucketize. */
  public Output bucketize(Output input, float[] boundaries) {
    return start("Bucketize").addInput(input).setAttr("boundaries", boundaries).build().output(0);
  }

  /** CSVDataset. */
  public Output csvDataset(Output filenames, Output compressionType, Output bufferSize, Output header, Output fieldDelim, Output useQuoteDelim, Output naValue, Output selectCols, List<Output> recordDefaults, Shape[] outputShapes) {
    return start("CSVDataset").addInput(filenames).addInput(compressionType).addInput(bufferSize).addInput(header).addInput(fieldDelim).addInput(useQuoteDelim).addInput(naValue).addInput(selectCols).addInputList(recordDefaults).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** CSVDatasetV2. */
  public Output csvDatasetV2(Output filenames, Output compressionType, Output bufferSize, Output header, Output fieldDelim, Output useQuoteDelim, Output naValue, Output selectCols, List<Output> recordDefaults, Output excludeCols, Shape[] outputShapes) {
    return start("CSVDatasetV2").addInput(filenames).addInput(compressionType).addInput(bufferSize).addInput(header).addInput(fieldDelim).addInput(useQuoteDelim).addInput(naValue).addInput(selectCols).addInputList(recordDefaults).addInput(excludeCols).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** CTCBeamSearchDecoder. Outputs: decoded_indices, decoded_values, decoded_shape, log_probability. Attrs: mergeRepeated. */
  public Operation ctcBeamSearchDecoder(Output inputs, Output sequenceLength, long beamWidth, long topPaths, Attr... attrs) {
    return start("CTCBeamSearchDecoder", attrs).addInput(inputs).addInput(sequenceLength).setAttr("beam_width", beamWidth).setAttr("top_paths", topPaths).build();
  }

  /** CTCGreedyDecoder. Outputs: decoded_indices, decoded_values, decoded_shape, log_probability. Attrs: mergeRepeated, blankIndex. */
  public Operation ctcGreedyDecoder(Output inputs, Output sequenceLength, Attr... attrs) {
    return start("CTCGreedyDecoder", attrs).addInput(inputs).addInput(sequenceLength).build();
  }

  /** CTCLoss. Outputs: loss, gradient. Attrs: preprocessCollapseRepeated, ctcMergeRepeated, ignoreLongerOutputsThanInputs. */
  public Operation ctcLoss(Output inputs, Output labelsIndices, Output labelsValues, Output sequenceLength, Attr... attrs) {
    return start("CTCLoss", attrs).addInput(inputs).addInput(labelsIndices).addInput(labelsValues).addInput(sequenceLength).build();
  }

  /** CacheDataset. Attrs: metadata. */
  public Output cacheDataset(Output inputDataset, Output filename, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("CacheDataset", attrs).addInput(inputDataset).addInput(filename).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** CacheDatasetV2. Attrs: metadata. */
  public Output cacheDatasetV2(Output inputDataset, Output filename, Output cache, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("CacheDatasetV2", attrs).addInput(inputDataset).addInput(filename).addInput(cache).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Case. Attrs: outputShapes. */
  public List<Output> caseOp(Output branchIndex, List<Output> input, DataType[] tout, FunctionRef[] branches, Attr... attrs) {
    return start("Case", attrs).addInput(branchIndex).addInputList(input).setAttr("Tout", tout).setAttr("branches", branches).build().outputs();
  }

  /** Cast. Attrs: truncate. */
  public Output cast(Output x, DataType dstT, Attr... attrs) {
    return start("Cast", attrs).addInput(x).setAttr("DstT", dstT).build().output(0);
  }

  /** Ceil. */
  public Output ceil(Output x) {
    return start("Ceil").addInput(x).build().output(0);
  }

  /** CheckNumerics. */
  public Output checkNumerics(Output tensor, String message) {
    return start("CheckNumerics").addInput(tensor).setAttr("message", message).build().output(0);
  }

  /** CheckNumericsV2. */
  public Output checkNumericsV2(Output tensor, String message) {
    return start("CheckNumericsV2").addInput(tensor).setAttr("message", message).build().output(0);
  }

  /** Cholesky. */
  public Output cholesky(Output input) {
    return start("Cholesky").addInput(input).build().output(0);
  }

  /** CholeskyGrad. */
  public Output choleskyGrad(Output l, Output grad) {
    return start("CholeskyGrad").addInput(l).addInput(grad).build().output(0);
  }

  /** ClipByValue. */
  public Output clipByValue(Output t, Output clipValueMin, Output clipValueMax) {
    return start("ClipByValue").addInput(t).addInput(clipValueMin).addInput(clipValueMax).build().output(0);
  }

  /** CloseSummaryWriter. Outputs: none. */
  public Operation closeSummaryWriter(Output writer) {
    return start("CloseSummaryWriter").addInput(writer).build();
  }

  /** CombinedNonMaxSuppression. Outputs: nmsed_boxes, nmsed_scores, nmsed_classes, valid_detections. Attrs: padPerClass, clipBoxes. */
  public Operation combinedNonMaxSuppression(Output boxes, Output scores, Output maxOutputSizePerClass, Output maxTotalSize, Output iouThreshold, Output scoreThreshold, Attr... attrs) {
    return start("CombinedNonMaxSuppression", attrs).addInput(boxes).addInput(scores).addInput(maxOutputSizePerClass).addInput(maxTotalSize).addInput(iouThreshold).addInput(scoreThreshold).build();
  }

  /** Complex. Attrs: tout. */
  public Output complex(Output real, Output imag, Attr... attrs) {
    return start("Complex", attrs).addInput(real).addInput(imag).build().output(0);
  }

  /** ComplexAbs. Attrs: tout. */
  public Output complexAbs(Output x, Attr... attrs) {
    return start("ComplexAbs", attrs).addInput(x).build().output(0);
  }

  /** ComputeAccidentalHits. Outputs: indices, ids, weights. Attrs: seed, seed2. */
  public Operation computeAccidentalHits(Output trueClasses, Output sampledCandidates, long numTrue, Attr... attrs) {
    return start("ComputeAccidentalHits", attrs).addInput(trueClasses).addInput(sampledCandidates).setAttr("num_true", numTrue).build();
  }

  /** ComputeBatchSize. */
  public Output computeBatchSize(Output inputDataset) {
    return start("ComputeBatchSize").addInput(inputDataset).build().output(0);
  }

  /** Concat. */
  public Output concat(Output concatDim, List<Output> values) {
    return start("Concat").addInput(concatDim).addInputList(values).build().output(0);
  }

  /** ConcatOffset. */
  public List<Output> concatOffset(Output concatDim, List<Output> shape) {
    return start("ConcatOffset").addInput(concatDim).addInputList(shape).build().outputs();
  }

  /** ConcatV2. */
  public Output concatV2(List<Output> values, Output axis) {
    return start("ConcatV2").addInputList(values).addInput(axis).build().output(0);
  }

  /** ConcatenateDataset. Attrs: metadata. */
  public Output concatenateDataset(Output inputDataset, Output anotherDataset, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ConcatenateDataset", attrs).addInput(inputDataset).addInput(anotherDataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ConditionalAccumulator. Attrs: container, sharedName, reductionType. */
  public Output conditionalAccumulator(DataType dtype, Shape shape, Attr... attrs) {
    return start("ConditionalAccumulator", attrs).setAttr("dtype", dtype).setAttr("shape", shape).build().output(0);
  }

  /** Conj. */
  public Output conj(Output input) {
    return start("Conj").addInput(input).build().output(0);
  }

  /** ConjugateTranspose. */
  public Output conjugateTranspose(Output x, Output perm) {
    return start("ConjugateTranspose").addInput(x).addInput(perm).build().output(0);
  }

  /** Const. */
  public Output constOp(Tensor value, DataType dtype) {
    return start("Const").setAttr("value", value).setAttr("dtype", dtype).build().output(0);
  }

  /** ConsumeMutexLock. Outputs: none. */
  public Operation consumeMutexLock(Output mutexLock) {
    return start("ConsumeMutexLock").addInput(mutexLock).build();
  }

  /** ControlTrigger. Outputs: none. */
  public Operation controlTrigger() {
    return start("ControlTrigger").build();
  }

  /** Conv. Attrs: explicitPaddings, dataFormat, dilations, batchDims, groups. */
  public Output conv(Output input, Output filter, long[] strides, String padding, Attr... attrs) {
    return start("Conv", attrs).addInput(input).addInput(filter).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** Conv2D. Attrs: useCudnnOnGpu, explicitPaddings, dataFormat, dilations. */
  public Output conv2D(Output input, Output filter, long[] strides, String padding, Attr... attrs) {
    return start("Conv2D", attrs).addInput(input).addInput(filter).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** Conv2DBackpropFilter. Attrs: useCudnnOnGpu, explicitPaddings, dataFormat, dilations. */
  public Output conv2DBackpropFilter(Output input, Output filterSizes, Output outBackprop, long[] strides, String padding, Attr... attrs) {
    return start("Conv2DBackpropFilter", attrs).addInput(input).addInput(filterSizes).addInput(outBackprop).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** Conv2DBackpropInput. Attrs: useCudnnOnGpu, explicitPaddings, dataFormat, dilations. */
  public Output conv2DBackpropInput(Output inputSizes, Output filter, Output outBackprop, long[] strides, String padding, Attr... attrs) {
    return start("Conv2DBackpropInput", attrs).addInput(inputSizes).addInput(filter).addInput(outBackprop).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** Conv3D. Attrs: dataFormat, dilations. */
  public Output conv3D(Output input, Output filter, long[] strides, String padding, Attr... attrs) {
    return start("Conv3D", attrs).addInput(input).addInput(filter).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** Conv3DBackpropFilter. Attrs: dilations. */
  public Output conv3DBackpropFilter(Output input, Output filter, Output outBackprop, long[] strides, String padding, Attr... attrs) {
    return start("Conv3DBackpropFilter", attrs).addInput(input).addInput(filter).addInput(outBackprop).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** Conv3DBackpropFilterV2. Attrs: dataFormat, dilations. */
  public Output conv3DBackpropFilterV2(Output input, Output filterSizes, Output outBackprop, long[] strides, String padding, Attr... attrs) {
    return start("Conv3DBackpropFilterV2", attrs).addInput(input).addInput(filterSizes).addInput(outBackprop).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** Conv3DBackpropInput. Attrs: dilations. */
  public Output conv3DBackpropInput(Output input, Output filter, Output outBackprop, long[] strides, String padding, Attr... attrs) {
    return start("Conv3DBackpropInput", attrs).addInput(input).addInput(filter).addInput(outBackprop).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** Conv3DBackpropInputV2. Attrs: dataFormat, dilations. */
  public Output conv3DBackpropInputV2(Output inputSizes, Output filter, Output outBackprop, long[] strides, String padding, Attr... attrs) {
    return start("Conv3DBackpropInputV2", attrs).addInput(inputSizes).addInput(filter).addInput(outBackprop).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** Cos. */
  public Output cos(Output x) {
    return start("Cos").addInput(x).build().output(0);
  }

  /** Cosh. */
  public Output cosh(Output x) {
    return start("Cosh").addInput(x).build().output(0);
  }

  /** CountUpTo. */
  public Output countUpTo(Output ref, long limit) {
    return start("CountUpTo").addInput(ref).setAttr("limit", limit).build().output(0);
  }

  /** CreateSummaryFileWriter. Outputs: none. */
  public Operation createSummaryFileWriter(Output writer, Output logdir, Output maxQueue, Output flushMillis, Output filenameSuffix) {
    return start("CreateSummaryFileWriter").addInput(writer).addInput(logdir).addInput(maxQueue).addInput(flushMillis).addInput(filenameSuffix).build();
  }

  /** CropAndResize. Attrs: method, extrapolationValue. */
  public Output cropAndResize(Output image, Output boxes, Output boxInd, Output cropSize, Attr... attrs) {
    return start("CropAndResize", attrs).addInput(image).addInput(boxes).addInput(boxInd).addInput(cropSize).build().output(0);
  }

  /** CropAndResizeGradBoxes. Attrs: method. */
  public Output cropAndResizeGradBoxes(Output grads, Output image, Output boxes, Output boxInd, Attr... attrs) {
    return start("CropAndResizeGradBoxes", attrs).addInput(grads).addInput(image).addInput(boxes).addInput(boxInd).build().output(0);
  }

  /** CropAndResizeGradImage. Attrs: method. */
  public Output cropAndResizeGradImage(Output grads, Output boxes, Output boxInd, Output imageSize, DataType t, Attr... attrs) {
    return start("CropAndResizeGradImage", attrs).addInput(grads).addInput(boxes).addInput(boxInd).addInput(imageSize).setAttr("T", t).build().output(0);
  }

  /** Cross. */
  public Output cross(Output a, Output b) {
    return start("Cross").addInput(a).addInput(b).build().output(0);
  }

  /** Cumprod. Attrs: exclusive, reverse. */
  public Output cumprod(Output x, Output axis, Attr... attrs) {
    return start("Cumprod", attrs).addInput(x).addInput(axis).build().output(0);
  }

  /** Cumsum. Attrs: exclusive, reverse. */
  public Output cumsum(Output x, Output axis, Attr... attrs) {
    return start("Cumsum", attrs).addInput(x).addInput(axis).build().output(0);
  }

  /** CumulativeLogsumexp. Attrs: exclusive, reverse. */
  public Output cumulativeLogsumexp(Output x, Output axis, Attr... attrs) {
    return start("CumulativeLogsumexp", attrs).addInput(x).addInput(axis).build().output(0);
  }

  /** DataFormatDimMap. Attrs: srcFormat, dstFormat. */
  public Output dataFormatDimMap(Output x, Attr... attrs) {
    return start("DataFormatDimMap", attrs).addInput(x).build().output(0);
  }

  /** DataFormatVecPermute. Attrs: srcFormat, dstFormat. */
  public Output dataFormatVecPermute(Output x, Attr... attrs) {
    return start("DataFormatVecPermute", attrs).addInput(x).build().output(0);
  }

  /** DatasetCardinality. Attrs: cardinalityOptions. */
  public Output datasetCardinality(Output inputDataset, Attr... attrs) {
    return start("DatasetCardinality", attrs).addInput(inputDataset).build().output(0);
  }

  /** DatasetFromGraph. */
  public Output datasetFromGraph(Output graphDef) {
    return start("DatasetFromGraph").addInput(graphDef).build().output(0);
  }

  /** DatasetToSingleElement. Attrs: metadata. */
  public List<Output> datasetToSingleElement(Output dataset, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("DatasetToSingleElement", attrs).addInput(dataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().outputs();
  }

  /** Dawsn. */
  public Output dawsn(Output x) {
    return start("Dawsn").addInput(x).build().output(0);
  }

  /** DebugGradientIdentity. */
  public Output debugGradientIdentity(Output input) {
    return start("DebugGradientIdentity").addInput(input).build().output(0);
  }

  /** DebugGradientRefIdentity. */
  public Output debugGradientRefIdentity(Output input) {
    return start("DebugGradientRefIdentity").addInput(input).build().output(0);
  }

  /** DecodeAndCropJpeg. Attrs: channels, ratio, fancyUpscaling, tryRecoverTruncated, acceptableFraction, dctMethod. */
  public Output decodeAndCropJpeg(Output contents, Output cropWindow, Attr... attrs) {
    return start("DecodeAndCropJpeg", attrs).addInput(contents).addInput(cropWindow).build().output(0);
  }

  /** DecodeBase64. */
  public Output decodeBase64(Output input) {
    return start("DecodeBase64").addInput(input).build().output(0);
  }

  /** DecodeBmp. Attrs: channels. */
  public Output decodeBmp(Output contents, Attr... attrs) {
    return start("DecodeBmp", attrs).addInput(contents).build().output(0);
  }

  /** DecodeCSV. Attrs: fieldDelim, useQuoteDelim, naValue, selectCols. */
  public List<Output> decodeCSV(Output records, List<Output> recordDefaults, Attr... attrs) {
    return start("DecodeCSV", attrs).addInput(records).addInputList(recordDefaults).build().outputs();
  }

  /** DecodeGif. */
  public Output decodeGif(Output contents) {
    return start("DecodeGif").addInput(contents).build().output(0);
  }

  /** DecodeImage. Attrs: channels, dtype, expandAnimations. */
  public Output decodeImage(Output contents, Attr... attrs) {
    return start("DecodeImage", attrs).addInput(contents).build().output(0);
  }

  /** DecodeJSONExample. */
  public Output decodeJSONExample(Output jsonExamples) {
    return start("DecodeJSONExample").addInput(jsonExamples).build().output(0);
  }

  /** DecodeJpeg. Attrs: channels, ratio, fancyUpscaling, tryRecoverTruncated, acceptableFraction, dctMethod. */
  public Output decodeJpeg(Output contents, Attr... attrs) {
    return start("DecodeJpeg", attrs).addInput(contents).build().output(0);
  }

  /** DecodePaddedRaw. Attrs: littleEndian. */
  public Output decodePaddedRaw(Output inputBytes, Output fixedLength, DataType outType, Attr... attrs) {
    return start("DecodePaddedRaw", attrs).addInput(inputBytes).addInput(fixedLength).setAttr("out_type", outType).build().output(0);
  }

  /** DecodePng. Attrs: channels, dtype. */
  public Output decodePng(Output contents, Attr... attrs) {
    return start("DecodePng", attrs).addInput(contents).build().output(0);
  }

  /** DecodeRaw. Attrs: littleEndian. */
  public Output decodeRaw(Output bytes, DataType outType, Attr... attrs) {
    return start("DecodeRaw", attrs).addInput(bytes).setAttr("out_type", outType).build().output(0);
  }

  /** DecodeWav. Outputs: audio, sample_rate. Attrs: desiredChannels, desiredSamples. */
  public Operation decodeWav(Output contents, Attr... attrs) {
    return start("DecodeWav", attrs).addInput(contents).build();
  }

  /** DeepCopy. */
  public Output deepCopy(Output x) {
    return start("DeepCopy").addInput(x).build().output(0);
  }

  /** DeleteIterator. Outputs: none. */
  public Operation deleteIterator(Output handle, Output deleter) {
    return start("DeleteIterator").addInput(handle).addInput(deleter).build();
  }

  /** DeleteMemoryCache. Outputs: none. */
  public Operation deleteMemoryCache(Output handle, Output deleter) {
    return start("DeleteMemoryCache").addInput(handle).addInput(deleter).build();
  }

  /** DeleteMultiDeviceIterator. Outputs: none. */
  public Operation deleteMultiDeviceIterator(Output multiDeviceIterator, List<Output> iterators, Output deleter) {
    return start("DeleteMultiDeviceIterator").addInput(multiDeviceIterator).addInputList(iterators).addInput(deleter).build();
  }

  /** DeleteRandomSeedGenerator. Outputs: none. */
  public Operation deleteRandomSeedGenerator(Output handle, Output deleter) {
    return start("DeleteRandomSeedGenerator").addInput(handle).addInput(deleter).build();
  }

  /** DeleteSeedGenerator. Outputs: none. */
  public Operation deleteSeedGenerator(Output handle, Output deleter) {
    return start("DeleteSeedGenerator").addInput(handle).addInput(deleter).build();
  }

  /** DenseBincount. Attrs: binaryOutput. */
  public Output denseBincount(Output input, Output size, Output weights, Attr... attrs) {
    return start("DenseBincount", attrs).addInput(input).addInput(size).addInput(weights).build().output(0);
  }

  /** DenseCountSparseOutput. Outputs: output_indices, output_values, output_dense_shape. Attrs: minlength, maxlength. */
  public Operation denseCountSparseOutput(Output values, Output weights, boolean binaryOutput, Attr... attrs) {
    return start("DenseCountSparseOutput", attrs).addInput(values).addInput(weights).setAttr("binary_output", binaryOutput).build();
  }

  /** DenseToDenseSetOperation. Outputs: result_indices, result_values, result_shape. Attrs: validateIndices. */
  public Operation denseToDenseSetOperation(Output set1, Output set2, String setOperation, Attr... attrs) {
    return start("DenseToDenseSetOperation", attrs).addInput(set1).addInput(set2).setAttr("set_operation", setOperation).build();
  }

  /** DenseToSparseBatchDataset. */
  public Output denseToSparseBatchDataset(Output inputDataset, Output batchSize, Output rowShape, DataType[] outputTypes, Shape[] outputShapes) {
    return start("DenseToSparseBatchDataset").addInput(inputDataset).addInput(batchSize).addInput(rowShape).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** DenseToSparseSetOperation. Outputs: result_indices, result_values, result_shape. Attrs: validateIndices. */
  public Operation denseToSparseSetOperation(Output set1, Output set2Indices, Output set2Values, Output set2Shape, String setOperation, Attr... attrs) {
    return start("DenseToSparseSetOperation", attrs).addInput(set1).addInput(set2Indices).addInput(set2Values).addInput(set2Shape).setAttr("set_operation", setOperation).build();
  }

  /** DepthToSpace. Attrs: dataFormat. */
  public Output depthToSpace(Output input, long blockSize, Attr... attrs) {
    return start("DepthToSpace", attrs).addInput(input).setAttr("block_size", blockSize).build().output(0);
  }

  /** DepthwiseConv2dNative. Attrs: explicitPaddings, dataFormat, dilations. */
  public Output depthwiseConv2dNative(Output input, Output filter, long[] strides, String padding, Attr... attrs) {
    return start("DepthwiseConv2dNative", attrs).addInput(input).addInput(filter).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** DepthwiseConv2dNativeBackpropFilter. Attrs: explicitPaddings, dataFormat, dilations. */
  public Output depthwiseConv2dNativeBackpropFilter(Output input, Output filterSizes, Output outBackprop, long[] strides, String padding, Attr... attrs) {
    return start("DepthwiseConv2dNativeBackpropFilter", attrs).addInput(input).addInput(filterSizes).addInput(outBackprop).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** DepthwiseConv2dNativeBackpropInput. Attrs: explicitPaddings, dataFormat, dilations. */
  public Output depthwiseConv2dNativeBackpropInput(Output inputSizes, Output filter, Output outBackprop, long[] strides, String padding, Attr... attrs) {
    return start("DepthwiseConv2dNativeBackpropInput", attrs).addInput(inputSizes).addInput(filter).addInput(outBackprop).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** DeserializeIterator. Outputs: none. */
  public Operation deserializeIterator(Output resourceHandle, Output serialized) {
    return start("DeserializeIterator").addInput(resourceHandle).addInput(serialized).build();
  }

  /** DeserializeManySparse. Outputs: sparse_indices, sparse_values, sparse_shape. */
  public Operation deserializeManySparse(Output serializedSparse, DataType dtype) {
    return start("DeserializeManySparse").addInput(serializedSparse).setAttr("dtype", dtype).build();
  }

  /** DeserializeSparse. Outputs: sparse_indices, sparse_values, sparse_shape. */
  public Operation deserializeSparse(Output serializedSparse, DataType dtype) {
    return start("DeserializeSparse").addInput(serializedSparse).setAttr("dtype", dtype).build();
  }

  /** DestroyResourceOp. Outputs: none. Attrs: ignoreLookupError. */
  public Operation destroyResourceOp(Output resource, Attr... attrs) {
    return start("DestroyResourceOp", attrs).addInput(resource).build();
  }

  /** DestroyTemporaryVariable. */
  public Output destroyTemporaryVariable(Output ref, String varName) {
    return start("DestroyTemporaryVariable").addInput(ref).setAttr("var_name", varName).build().output(0);
  }

  /** DeviceIndex. */
  public Output deviceIndex(String[] deviceNames) {
    return start("DeviceIndex").setAttr("device_names", deviceNames).build().output(0);
  }

  /** Diag. */
  public Output diag(Output diagonal) {
    return start("Diag").addInput(diagonal).build().output(0);
  }

  /** DiagPart. */
  public Output diagPart(Output input) {
    return start("DiagPart").addInput(input).build().output(0);
  }

  /** Digamma. */
  public Output digamma(Output x) {
    return start("Digamma").addInput(x).build().output(0);
  }

  /** Dilation2D. */
  public Output dilation2D(Output input, Output filter, long[] strides, long[] rates, String padding) {
    return start("Dilation2D").addInput(input).addInput(filter).setAttr("strides", strides).setAttr("rates", rates).setAttr("padding", padding).build().output(0);
  }

  /** Dilation2DBackpropFilter. */
  public Output dilation2DBackpropFilter(Output input, Output filter, Output outBackprop, long[] strides, long[] rates, String padding) {
    return start("Dilation2DBackpropFilter").addInput(input).addInput(filter).addInput(outBackprop).setAttr("strides", strides).setAttr("rates", rates).setAttr("padding", padding).build().output(0);
  }

  /** Dilation2DBackpropInput. */
  public Output dilation2DBackpropInput(Output input, Output filter, Output outBackprop, long[] strides, long[] rates, String padding) {
    return start("Dilation2DBackpropInput").addInput(input).addInput(filter).addInput(outBackprop).setAttr("strides", strides).setAttr("rates", rates).setAttr("padding", padding).build().output(0);
  }

  /** DirectedInterleaveDataset. Attrs: stopOnEmptyDataset. */
  public Output directedInterleaveDataset(Output selectorInputDataset, List<Output> dataInputDatasets, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("DirectedInterleaveDataset", attrs).addInput(selectorInputDataset).addInputList(dataInputDatasets).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** DisableCopyOnRead. Outputs: none. */
  public Operation disableCopyOnRead(Output resource) {
    return start("DisableCopyOnRead").addInput(resource).build();
  }

  /** Div. */
  public Output div(Output x, Output y) {
    return start("Div").addInput(x).addInput(y).build().output(0);
  }

  /** DivNoNan. */
  public Output divNoNan(Output x, Output y) {
    return start("DivNoNan").addInput(x).addInput(y).build().output(0);
  }

  /** DrawBoundingBoxes. */
  public Output drawBoundingBoxes(Output images, Output boxes) {
    return start("DrawBoundingBoxes").addInput(images).addInput(boxes).build().output(0);
  }

  /** DrawBoundingBoxesV2. */
  public Output drawBoundingBoxesV2(Output images, Output boxes, Output colors) {
    return start("DrawBoundingBoxesV2").addInput(images).addInput(boxes).addInput(colors).build().output(0);
  }

  /** DummyMemoryCache. */
  public Output dummyMemoryCache() {
    return start("DummyMemoryCache").build().output(0);
  }

  /** DummySeedGenerator. */
  public Output dummySeedGenerator() {
    return start("DummySeedGenerator").build().output(0);
  }

  /** DynamicPartition. */
  public List<Output> dynamicPartition(Output data, Output partitions, long numPartitions) {
    return start("DynamicPartition").addInput(data).addInput(partitions).setAttr("num_partitions", numPartitions).build().outputs();
  }

  /** DynamicStitch. */
  public Output dynamicStitch(List<Output> indices, List<Output> data) {
    return start("DynamicStitch").addInputList(indices).addInputList(data).build().output(0);
  }

  /** EagerPyFunc. Attrs: isAsync. */
  public List<Output> eagerPyFunc(List<Output> input, String token, DataType[] tout, Attr... attrs) {
    return start("EagerPyFunc", attrs).addInputList(input).setAttr("token", token).setAttr("Tout", tout).build().outputs();
  }

  /** EditDistance. Attrs: normalize. */
  public Output editDistance(Output hypothesisIndices, Output hypothesisValues, Output hypothesisShape, Output truthIndices, Output truthValues, Output truthShape, Attr... attrs) {
    return start("EditDistance", attrs).addInput(hypothesisIndices).addInput(hypothesisValues).addInput(hypothesisShape).addInput(truthIndices).addInput(truthValues).addInput(truthShape).build().output(0);
  }

  /** Einsum. */
  public Output einsum(List<Output> inputs, String equation) {
    return start("Einsum").addInputList(inputs).setAttr("equation", equation).build().output(0);
  }

  /** Elu. */
  public Output elu(Output features) {
    return start("Elu").addInput(features).build().output(0);
  }

  /** EluGrad. */
  public Output eluGrad(Output gradients, Output outputs) {
    return start("EluGrad").addInput(gradients).addInput(outputs).build().output(0);
  }

  /** Empty. Attrs: init. */
  public Output empty(Output shape, DataType dtype, Attr... attrs) {
    return start("Empty", attrs).addInput(shape).setAttr("dtype", dtype).build().output(0);
  }

  /** EmptyTensorList. */
  public Output emptyTensorList(Output elementShape, Output maxNumElements, DataType elementDtype) {
    return start("EmptyTensorList").addInput(elementShape).addInput(maxNumElements).setAttr("element_dtype", elementDtype).build().output(0);
  }

  /** EncodeBase64. Attrs: pad. */
  public Output encodeBase64(Output input, Attr... attrs) {
    return start("EncodeBase64", attrs).addInput(input).build().output(0);
  }

  /** EncodeJpeg. Attrs: format, quality, progressive, optimizeSize, chromaDownsampling, densityUnit, xDensity, yDensity, xmpMetadata. */
  public Output encodeJpeg(Output image, Attr... attrs) {
    return start("EncodeJpeg", attrs).addInput(image).build().output(0);
  }

  /** EncodeJpegVariableQuality. */
  public Output encodeJpegVariableQuality(Output images, Output quality) {
    return start("EncodeJpegVariableQuality").addInput(images).addInput(quality).build().output(0);
  }

  /** EncodePng. Attrs: compression. */
  public Output encodePng(Output image, Attr... attrs) {
    return start("EncodePng", attrs).addInput(image).build().output(0);
  }

  /** EncodeWav. */
  public Output encodeWav(Output audio, Output sampleRate) {
    return start("EncodeWav").addInput(audio).addInput(sampleRate).build().output(0);
  }

  /** EnsureShape. */
  public Output ensureShape(Output input, Shape shape) {
    return start("EnsureShape").addInput(input).setAttr("shape", shape).build().output(0);
  }

  /** Enter. Attrs: isConstant, parallelIterations. */
  public Output enter(Output data, String frameName, Attr... attrs) {
    return start("Enter", attrs).addInput(data).setAttr("frame_name", frameName).build().output(0);
  }

  /** Equal. Attrs: incompatibleShapeError. */
  public Output equal(Output x, Output y, Attr... attrs) {
    return start("Equal", attrs).addInput(x).addInput(y).build().output(0);
  }

  /** Erf. */
  public Output erf(Output x) {
    return start("Erf").addInput(x).build().output(0);
  }

  /** Erfc. */
  public Output erfc(Output x) {
    return start("Erfc").addInput(x).build().output(0);
  }

  /** Erfinv. */
  public Output erfinv(Output x) {
    return start("Erfinv").addInput(x).build().output(0);
  }

  /** EuclideanNorm. Attrs: keepDims. */
  public Output euclideanNorm(Output input, Output reductionIndices, Attr... attrs) {
    return start("EuclideanNorm", attrs).addInput(input).addInput(reductionIndices).build().output(0);
  }

  /** Exit. */
  public Output exit(Output data) {
    return start("Exit").addInput(data).build().output(0);
  }

  /** Exp. */
  public Output exp(Output x) {
    return start("Exp").addInput(x).build().output(0);
  }

  /** ExpandDims. */
  public Output expandDims(Output input, Output dim) {
    return start("ExpandDims").addInput(input).addInput(dim).build().output(0);
  }

  /** ExperimentalAutoShardDataset. Attrs: autoShardPolicy. */
  public Output experimentalAutoShardDataset(Output inputDataset, Output numWorkers, Output index, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ExperimentalAutoShardDataset", attrs).addInput(inputDataset).addInput(numWorkers).addInput(index).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalCSVDataset. */
  public Output experimentalCSVDataset(Output filenames, Output compressionType, Output bufferSize, Output header, Output fieldDelim, Output useQuoteDelim, Output naValue, Output selectCols, List<Output> recordDefaults, Shape[] outputShapes) {
    return start("ExperimentalCSVDataset").addInput(filenames).addInput(compressionType).addInput(bufferSize).addInput(header).addInput(fieldDelim).addInput(useQuoteDelim).addInput(naValue).addInput(selectCols).addInputList(recordDefaults).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalDatasetCardinality. */
  public Output experimentalDatasetCardinality(Output inputDataset) {
    return start("ExperimentalDatasetCardinality").addInput(inputDataset).build().output(0);
  }

  /** ExperimentalDenseToSparseBatchDataset. */
  public Output experimentalDenseToSparseBatchDataset(Output inputDataset, Output batchSize, Output rowShape, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalDenseToSparseBatchDataset").addInput(inputDataset).addInput(batchSize).addInput(rowShape).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalDirectedInterleaveDataset. */
  public Output experimentalDirectedInterleaveDataset(Output selectorInputDataset, List<Output> dataInputDatasets, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalDirectedInterleaveDataset").addInput(selectorInputDataset).addInputList(dataInputDatasets).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalGroupByReducerDataset. */
  public Output experimentalGroupByReducerDataset(Output inputDataset, List<Output> keyFuncOtherArguments, List<Output> initFuncOtherArguments, List<Output> reduceFuncOtherArguments, List<Output> finalizeFuncOtherArguments, FunctionRef keyFunc, FunctionRef initFunc, FunctionRef reduceFunc, FunctionRef finalizeFunc, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalGroupByReducerDataset").addInput(inputDataset).addInputList(keyFuncOtherArguments).addInputList(initFuncOtherArguments).addInputList(reduceFuncOtherArguments).addInputList(finalizeFuncOtherArguments).setAttr("key_func", keyFunc).setAttr("init_func", initFunc).setAttr("reduce_func", reduceFunc).setAttr("finalize_func", finalizeFunc).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalGroupByWindowDataset. */
  public Output experimentalGroupByWindowDataset(Output inputDataset, List<Output> keyFuncOtherArguments, List<Output> reduceFuncOtherArguments, List<Output> windowSizeFuncOtherArguments, FunctionRef keyFunc, FunctionRef reduceFunc, FunctionRef windowSizeFunc, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalGroupByWindowDataset").addInput(inputDataset).addInputList(keyFuncOtherArguments).addInputList(reduceFuncOtherArguments).addInputList(windowSizeFuncOtherArguments).setAttr("key_func", keyFunc).setAttr("reduce_func", reduceFunc).setAttr("window_size_func", windowSizeFunc).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalIgnoreErrorsDataset. Attrs: logWarning. */
  public Output experimentalIgnoreErrorsDataset(Output inputDataset, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ExperimentalIgnoreErrorsDataset", attrs).addInput(inputDataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalIteratorGetDevice. */
  public Output experimentalIteratorGetDevice(Output resource) {
    return start("ExperimentalIteratorGetDevice").addInput(resource).build().output(0);
  }

  /** ExperimentalMapAndBatchDataset. Attrs: preserveCardinality. */
  public Output experimentalMapAndBatchDataset(Output inputDataset, List<Output> otherArguments, Output batchSize, Output numParallelCalls, Output dropRemainder, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ExperimentalMapAndBatchDataset", attrs).addInput(inputDataset).addInputList(otherArguments).addInput(batchSize).addInput(numParallelCalls).addInput(dropRemainder).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalMapDataset. Attrs: useInterOpParallelism, preserveCardinality, forceSynchronous. */
  public Output experimentalMapDataset(Output inputDataset, List<Output> otherArguments, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ExperimentalMapDataset", attrs).addInput(inputDataset).addInputList(otherArguments).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalMatchingFilesDataset. */
  public Output experimentalMatchingFilesDataset(Output patterns) {
    return start("ExperimentalMatchingFilesDataset").addInput(patterns).build().output(0);
  }

  /** ExperimentalMaxIntraOpParallelismDataset. */
  public Output experimentalMaxIntraOpParallelismDataset(Output inputDataset, Output maxIntraOpParallelism, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalMaxIntraOpParallelismDataset").addInput(inputDataset).addInput(maxIntraOpParallelism).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalNonSerializableDataset. */
  public Output experimentalNonSerializableDataset(Output inputDataset, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalNonSerializableDataset").addInput(inputDataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalParallelInterleaveDataset. */
  public Output experimentalParallelInterleaveDataset(Output inputDataset, List<Output> otherArguments, Output cycleLength, Output blockLength, Output sloppy, Output bufferOutputElements, Output prefetchInputElements, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalParallelInterleaveDataset").addInput(inputDataset).addInputList(otherArguments).addInput(cycleLength).addInput(blockLength).addInput(sloppy).addInput(bufferOutputElements).addInput(prefetchInputElements).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalPrivateThreadPoolDataset. */
  public Output experimentalPrivateThreadPoolDataset(Output inputDataset, Output numThreads, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalPrivateThreadPoolDataset").addInput(inputDataset).addInput(numThreads).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalRandomDataset. */
  public Output experimentalRandomDataset(Output seed, Output seed2, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalRandomDataset").addInput(seed).addInput(seed2).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalRebatchDataset. Attrs: useFallback. */
  public Output experimentalRebatchDataset(Output inputDataset, Output numReplicas, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ExperimentalRebatchDataset", attrs).addInput(inputDataset).addInput(numReplicas).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalScanDataset. Attrs: preserveCardinality. */
  public Output experimentalScanDataset(Output inputDataset, List<Output> initialState, List<Output> otherArguments, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ExperimentalScanDataset", attrs).addInput(inputDataset).addInputList(initialState).addInputList(otherArguments).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalTakeWhileDataset. */
  public Output experimentalTakeWhileDataset(Output inputDataset, List<Output> otherArguments, FunctionRef predicate, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalTakeWhileDataset").addInput(inputDataset).addInputList(otherArguments).setAttr("predicate", predicate).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalUnbatchDataset. */
  public Output experimentalUnbatchDataset(Output inputDataset, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalUnbatchDataset").addInput(inputDataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ExperimentalUniqueDataset. */
  public Output experimentalUniqueDataset(Output inputDataset, DataType[] outputTypes, Shape[] outputShapes) {
    return start("ExperimentalUniqueDataset").addInput(inputDataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Expint. */
  public Output expint(Output x) {
    return start("Expint").addInput(x).build().output(0);
  }

  /** Expm1. */
  public Output expm1(Output x) {
    return start("Expm1").addInput(x).build().output(0);
  }

  /** ExtractImagePatches. */
  public Output extractImagePatches(Output images, long[] ksizes, long[] strides, long[] rates, String padding) {
    return start("ExtractImagePatches").addInput(images).setAttr("ksizes", ksizes).setAttr("strides", strides).setAttr("rates", rates).setAttr("padding", padding).build().output(0);
  }

  /** ExtractJpegShape. Attrs: outputType. */
  public Output extractJpegShape(Output contents, Attr... attrs) {
    return start("ExtractJpegShape", attrs).addInput(contents).build().output(0);
  }

  /** ExtractVolumePatches. */
  public Output extractVolumePatches(Output input, long[] ksizes, long[] strides, String padding) {
    return start("ExtractVolumePatches").addInput(input).setAttr("ksizes", ksizes).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** FFT. */
  public Output fft(Output input) {
    return start("FFT").addInput(input).build().output(0);
  }

  /** FFT2D. */
  public Output fft2D(Output input) {
    return start("FFT2D").addInput(input).build().output(0);
  }

  /** FFT3D. */
  public Output fft3D(Output input) {
    return start("FFT3D").addInput(input).build().output(0);
  }

  /** FIFOQueue. Attrs: shapes, capacity, container, sharedName. */
  public Output fifoQueue(DataType[] componentTypes, Attr... attrs) {
    return start("FIFOQueue", attrs).setAttr("component_types", componentTypes).build().output(0);
  }

  /** FIFOQueueV2. Attrs: shapes, capacity, container, sharedName. */
  public Output fifoQueueV2(DataType[] componentTypes, Attr... attrs) {
    return start("FIFOQueueV2", attrs).setAttr("component_types", componentTypes).build().output(0);
  }

  /** FakeParam. */
  public Output fakeParam(DataType dtype, Shape shape) {
    return start("FakeParam").setAttr("dtype", dtype).setAttr("shape", shape).build().output(0);
  }

  /** FakeQuantWithMinMaxArgs. Attrs: min, max, numBits, narrowRange. */
  public Output fakeQuantWithMinMaxArgs(Output inputs, Attr... attrs) {
    return start("FakeQuantWithMinMaxArgs", attrs).addInput(inputs).build().output(0);
  }

  /** FakeQuantWithMinMaxArgsGradient. Attrs: min, max, numBits, narrowRange. */
  public Output fakeQuantWithMinMaxArgsGradient(Output gradients, Output inputs, Attr... attrs) {
    return start("FakeQuantWithMinMaxArgsGradient", attrs).addInput(gradients).addInput(inputs).build().output(0);
  }

  /** FakeQuantWithMinMaxVars. Attrs: numBits, narrowRange. */
  public Output fakeQuantWithMinMaxVars(Output inputs, Output min, Output max, Attr... attrs) {
    return start("FakeQuantWithMinMaxVars", attrs).addInput(inputs).addInput(min).addInput(max).build().output(0);
  }

  /** FakeQuantWithMinMaxVarsGradient. Outputs: backprops_wrt_input, backprop_wrt_min, backprop_wrt_max. Attrs: numBits, narrowRange. */
  public Operation fakeQuantWithMinMaxVarsGradient(Output gradients, Output inputs, Output min, Output max, Attr... attrs) {
    return start("FakeQuantWithMinMaxVarsGradient", attrs).addInput(gradients).addInput(inputs).addInput(min).addInput(max).build();
  }

  /** FakeQuantWithMinMaxVarsPerChannel. Attrs: numBits, narrowRange. */
  public Output fakeQuantWithMinMaxVarsPerChannel(Output inputs, Output min, Output max, Attr... attrs) {
    return start("FakeQuantWithMinMaxVarsPerChannel", attrs).addInput(inputs).addInput(min).addInput(max).build().output(0);
  }

  /** FakeQuantWithMinMaxVarsPerChannelGradient. Outputs: backprops_wrt_input, backprop_wrt_min, backprop_wrt_max. Attrs: numBits, narrowRange. */
  public Operation fakeQuantWithMinMaxVarsPerChannelGradient(Output gradients, Output inputs, Output min, Output max, Attr... attrs) {
    return start("FakeQuantWithMinMaxVarsPerChannelGradient", attrs).addInput(gradients).addInput(inputs).addInput(min).addInput(max).build();
  }

  /** Fill. */
  public Output fill(Output dims, Output value) {
    return start("Fill").addInput(dims).addInput(value).build().output(0);
  }

  /** FilterDataset. Attrs: metadata. */
  public Output filterDataset(Output inputDataset, List<Output> otherArguments, FunctionRef predicate, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("FilterDataset", attrs).addInput(inputDataset).addInputList(otherArguments).setAttr("predicate", predicate).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** FinalizeDataset. Attrs: hasCapturedRef. */
  public Output finalizeDataset(Output inputDataset, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("FinalizeDataset", attrs).addInput(inputDataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Fingerprint. */
  public Output fingerprint(Output data, Output method) {
    return start("Fingerprint").addInput(data).addInput(method).build().output(0);
  }

  /** FixedLengthRecordDataset. Attrs: metadata. */
  public Output fixedLengthRecordDataset(Output filenames, Output headerBytes, Output recordBytes, Output footerBytes, Output bufferSize, Attr... attrs) {
    return start("FixedLengthRecordDataset", attrs).addInput(filenames).addInput(headerBytes).addInput(recordBytes).addInput(footerBytes).addInput(bufferSize).build().output(0);
  }

  /** FixedLengthRecordDatasetV2. Attrs: metadata. */
  public Output fixedLengthRecordDatasetV2(Output filenames, Output headerBytes, Output recordBytes, Output footerBytes, Output bufferSize, Output compressionType, Attr... attrs) {
    return start("FixedLengthRecordDatasetV2", attrs).addInput(filenames).addInput(headerBytes).addInput(recordBytes).addInput(footerBytes).addInput(bufferSize).addInput(compressionType).build().output(0);
  }

  /** FixedLengthRecordReader. Attrs: headerBytes, footerBytes, hopBytes, container, sharedName. */
  public Output fixedLengthRecordReader(long recordBytes, Attr... attrs) {
    return start("FixedLengthRecordReader", attrs).setAttr("record_bytes", recordBytes).build().output(0);
  }

  /** FixedLengthRecordReaderV2. Attrs: headerBytes, footerBytes, hopBytes, container, sharedName, encoding. */
  public Output fixedLengthRecordReaderV2(long recordBytes, Attr... attrs) {
    return start("FixedLengthRecordReaderV2", attrs).setAttr("record_bytes", recordBytes).build().output(0);
  }

  /** FixedUnigramCandidateSampler. Outputs: sampled_candidates, true_expected_count, sampled_expected_count. Attrs: vocabFile, distortion, numReservedIds, numShards, shard, unigrams, seed, seed2. */
  public Operation fixedUnigramCandidateSampler(Output trueClasses, long numTrue, long numSampled, boolean unique, long rangeMax, Attr... attrs) {
    return start("FixedUnigramCandidateSampler", attrs).addInput(trueClasses).setAttr("num_true", numTrue).setAttr("num_sampled", numSampled).setAttr("unique", unique).setAttr("range_max", rangeMax).build();
  }

  /** FlatMapDataset. Attrs: metadata. */
  public Output flatMapDataset(Output inputDataset, List<Output> otherArguments, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("FlatMapDataset", attrs).addInput(inputDataset).addInputList(otherArguments).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Floor. */
  public Output floor(Output x) {
    return start("Floor").addInput(x).build().output(0);
  }

  /** FloorDiv. */
  public Output floorDiv(Output x, Output y) {
    return start("FloorDiv").addInput(x).addInput(y).build().output(0);
  }

  /** FloorMod. */
  public Output floorMod(Output x, Output y) {
    return start("FloorMod").addInput(x).addInput(y).build().output(0);
  }

  /** FlushSummaryWriter. Outputs: none. */
  public Operation flushSummaryWriter(Output writer) {
    return start("FlushSummaryWriter").addInput(writer).build();
  }

  /** FractionalAvgPool. Outputs: output, row_pooling_sequence, col_pooling_sequence. Attrs: pseudoRandom, overlapping, deterministic, seed, seed2. */
  public Operation fractionalAvgPool(Output value, float[] poolingRatio, Attr... attrs) {
    return start("FractionalAvgPool", attrs).addInput(value).setAttr("pooling_ratio", poolingRatio).build();
  }

  /** FractionalAvgPoolGrad. Attrs: overlapping. */
  public Output fractionalAvgPoolGrad(Output origInputTensorShape, Output outBackprop, Output rowPoolingSequence, Output colPoolingSequence, Attr... attrs) {
    return start("FractionalAvgPoolGrad", attrs).addInput(origInputTensorShape).addInput(outBackprop).addInput(rowPoolingSequence).addInput(colPoolingSequence).build().output(0);
  }

  /** FractionalMaxPool. Outputs: output, row_pooling_sequence, col_pooling_sequence. Attrs: pseudoRandom, overlapping, deterministic, seed, seed2. */
  public Operation fractionalMaxPool(Output value, float[] poolingRatio, Attr... attrs) {
    return start("FractionalMaxPool", attrs).addInput(value).setAttr("pooling_ratio", poolingRatio).build();
  }

  /** FractionalMaxPoolGrad. Attrs: overlapping. */
  public Output fractionalMaxPoolGrad(Output origInput, Output origOutput, Output outBackprop, Output rowPoolingSequence, Output colPoolingSequence, Attr... attrs) {
    return start("FractionalMaxPoolGrad", attrs).addInput(origInput).addInput(origOutput).addInput(outBackprop).addInput(rowPoolingSequence).addInput(colPoolingSequence).build().output(0);
  }

  /** FresnelCos. */
  public Output fresnelCos(Output x) {
    return start("FresnelCos").addInput(x).build().output(0);
  }

  /** FresnelSin. */
  public Output fresnelSin(Output x) {
    return start("FresnelSin").addInput(x).build().output(0);
  }

  /** FusedBatchNorm. Outputs: y, batch_mean, batch_variance, reserve_space_1, reserve_space_2. Attrs: epsilon, exponentialAvgFactor, dataFormat, isTraining. */
  public Operation fusedBatchNorm(Output x, Output scale, Output offset, Output mean, Output variance, Attr... attrs) {
    return start("FusedBatchNorm", attrs).addInput(x).addInput(scale).addInput(offset).addInput(mean).addInput(variance).build();
  }

  /** FusedBatchNormGrad. Outputs: x_backprop, scale_backprop, offset_backprop, reserve_space_3, reserve_space_4. Attrs: epsilon, dataFormat, isTraining. */
  public Operation fusedBatchNormGrad(Output yBackprop, Output x, Output scale, Output reserveSpace1, Output reserveSpace2, Attr... attrs) {
    return start("FusedBatchNormGrad", attrs).addInput(yBackprop).addInput(x).addInput(scale).addInput(reserveSpace1).addInput(reserveSpace2).build();
  }

  /** FusedBatchNormGradV2. Outputs: x_backprop, scale_backprop, offset_backprop, reserve_space_3, reserve_space_4. Attrs: epsilon, dataFormat, isTraining. */
  public Operation fusedBatchNormGradV2(Output yBackprop, Output x, Output scale, Output reserveSpace1, Output reserveSpace2, Attr... attrs) {
    return start("FusedBatchNormGradV2", attrs).addInput(yBackprop).addInput(x).addInput(scale).addInput(reserveSpace1).addInput(reserveSpace2).build();
  }

  /** FusedBatchNormGradV3. Outputs: x_backprop, scale_backprop, offset_backprop, reserve_space_4, reserve_space_5. Attrs: epsilon, dataFormat, isTraining. */
  public Operation fusedBatchNormGradV3(Output yBackprop, Output x, Output scale, Output reserveSpace1, Output reserveSpace2, Output reserveSpace3, Attr... attrs) {
    return start("FusedBatchNormGradV3", attrs).addInput(yBackprop).addInput(x).addInput(scale).addInput(reserveSpace1).addInput(reserveSpace2).addInput(reserveSpace3).build();
  }

  /** FusedBatchNormV2. Outputs: y, batch_mean, batch_variance, reserve_space_1, reserve_space_2. Attrs: epsilon, exponentialAvgFactor, dataFormat, isTraining. */
  public Operation fusedBatchNormV2(Output x, Output scale, Output offset, Output mean, Output variance, Attr... attrs) {
    return start("FusedBatchNormV2", attrs).addInput(x).addInput(scale).addInput(offset).addInput(mean).addInput(variance).build();
  }

  /** FusedBatchNormV3. Outputs: y, batch_mean, batch_variance, reserve_space_1, reserve_space_2, reserve_space_3. Attrs: epsilon, exponentialAvgFactor, dataFormat, isTraining. */
  public Operation fusedBatchNormV3(Output x, Output scale, Output offset, Output mean, Output variance, Attr... attrs) {
    return start("FusedBatchNormV3", attrs).addInput(x).addInput(scale).addInput(offset).addInput(mean).addInput(variance).build();
  }

  /** Gather. Attrs: validateIndices. */
  public Output gather(Output params, Output indices, Attr... attrs) {
    return start("Gather", attrs).addInput(params).addInput(indices).build().output(0);
  }

  /** GatherNd. Attrs: badIndicesPolicy. */
  public Output gatherNd(Output params, Output indices, Attr... attrs) {
    return start("GatherNd", attrs).addInput(params).addInput(indices).build().output(0);
  }

  /** GatherV2. Attrs: batchDims. */
  public Output gatherV2(Output params, Output indices, Output axis, Attr... attrs) {
    return start("GatherV2", attrs).addInput(params).addInput(indices).addInput(axis).build().output(0);
  }

  /** GeneratorDataset. Attrs: metadata. */
  public Output generatorDataset(List<Output> initFuncOtherArgs, List<Output> nextFuncOtherArgs, List<Output> finalizeFuncOtherArgs, FunctionRef initFunc, FunctionRef nextFunc, FunctionRef finalizeFunc, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("GeneratorDataset", attrs).addInputList(initFuncOtherArgs).addInputList(nextFuncOtherArgs).addInputList(finalizeFuncOtherArgs).setAttr("init_func", initFunc).setAttr("next_func", nextFunc).setAttr("finalize_func", finalizeFunc).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** GetOptions. */
  public Output getOptions(Output inputDataset) {
    return start("GetOptions").addInput(inputDataset).build().output(0);
  }

  /** Greater. */
  public Output greater(Output x, Output y) {
    return start("Greater").addInput(x).addInput(y).build().output(0);
  }

  /** GreaterEqual. */
  public Output greaterEqual(Output x, Output y) {
    return start("GreaterEqual").addInput(x).addInput(y).build().output(0);
  }

  /** GroupByReducerDataset. */
  public Output groupByReducerDataset(Output inputDataset, List<Output> keyFuncOtherArguments, List<Output> initFuncOtherArguments, List<Output> reduceFuncOtherArguments, List<Output> finalizeFuncOtherArguments, FunctionRef keyFunc, FunctionRef initFunc, FunctionRef reduceFunc, FunctionRef finalizeFunc, DataType[] outputTypes, Shape[] outputShapes) {
    return start("GroupByReducerDataset").addInput(inputDataset).addInputList(keyFuncOtherArguments).addInputList(initFuncOtherArguments).addInputList(reduceFuncOtherArguments).addInputList(finalizeFuncOtherArguments).setAttr("key_func", keyFunc).setAttr("init_func", initFunc).setAttr("reduce_func", reduceFunc).setAttr("finalize_func", finalizeFunc).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** GroupByWindowDataset. Attrs: metadata. */
  public Output groupByWindowDataset(Output inputDataset, List<Output> keyFuncOtherArguments, List<Output> reduceFuncOtherArguments, List<Output> windowSizeFuncOtherArguments, FunctionRef keyFunc, FunctionRef reduceFunc, FunctionRef windowSizeFunc, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("GroupByWindowDataset", attrs).addInput(inputDataset).addInputList(keyFuncOtherArguments).addInputList(reduceFuncOtherArguments).addInputList(windowSizeFuncOtherArguments).setAttr("key_func", keyFunc).setAttr("reduce_func", reduceFunc).setAttr("window_size_func", windowSizeFunc).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** GuaranteeConst. */
  public Output guaranteeConst(Output input) {
    return start("GuaranteeConst").addInput(input).build().output(0);
  }

  /** HSVToRGB. */
  public Output hsvToRGB(Output images) {
    return start("HSVToRGB").addInput(images).build().output(0);
  }

  /** HashTable. Attrs: container, sharedName, useNodeNameSharing. */
  public Output hashTable(DataType keyDtype, DataType valueDtype, Attr... attrs) {
    return start("HashTable", attrs).setAttr("key_dtype", keyDtype).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** HashTableV2. Attrs: container, sharedName, useNodeNameSharing. */
  public Output hashTableV2(DataType keyDtype, DataType valueDtype, Attr... attrs) {
    return start("HashTableV2", attrs).setAttr("key_dtype", keyDtype).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** HistogramFixedWidth. Attrs: dtype. */
  public Output histogramFixedWidth(Output values, Output valueRange, Output nbins, Attr... attrs) {
    return start("HistogramFixedWidth", attrs).addInput(values).addInput(valueRange).addInput(nbins).build().output(0);
  }

  /** HistogramSummary. */
  public Output histogramSummary(Output tag, Output values) {
    return start("HistogramSummary").addInput(tag).addInput(values).build().output(0);
  }

  /** HostConst. */
  public Output hostConst(Tensor value, DataType dtype) {
    return start("HostConst").setAttr("value", value).setAttr("dtype", dtype).build().output(0);
  }

  /** IFFT. */
  public Output ifft(Output input) {
    return start("IFFT").addInput(input).build().output(0);
  }

  /** IFFT2D. */
  public Output ifft2D(Output input) {
    return start("IFFT2D").addInput(input).build().output(0);
  }

  /** IFFT3D. */
  public Output ifft3D(Output input) {
    return start("IFFT3D").addInput(input).build().output(0);
  }

  /** IRFFT. Attrs: treal. */
  public Output irfft(Output input, Output fftLength, Attr... attrs) {
    return start("IRFFT", attrs).addInput(input).addInput(fftLength).build().output(0);
  }

  /** IRFFT2D. Attrs: treal. */
  public Output irfft2D(Output input, Output fftLength, Attr... attrs) {
    return start("IRFFT2D", attrs).addInput(input).addInput(fftLength).build().output(0);
  }

  /** IRFFT3D. Attrs: treal. */
  public Output irfft3D(Output input, Output fftLength, Attr... attrs) {
    return start("IRFFT3D", attrs).addInput(input).addInput(fftLength).build().output(0);
  }

  /** Identity. */
  public Output identity(Output input) {
    return start("Identity").addInput(input).build().output(0);
  }

  /** IdentityN. */
  public List<Output> identityN(List<Output> input) {
    return start("IdentityN").addInputList(input).build().outputs();
  }

  /** IdentityReader. Attrs: container, sharedName. */
  public Output identityReader(Attr... attrs) {
    return start("IdentityReader", attrs).build().output(0);
  }

  /** IdentityReaderV2. Attrs: container, sharedName. */
  public Output identityReaderV2(Attr... attrs) {
    return start("IdentityReaderV2", attrs).build().output(0);
  }

  /** If. Attrs: outputShapes. */
  public List<Output> ifOp(Output cond, List<Output> input, DataType[] tout, FunctionRef thenBranch, FunctionRef elseBranch, Attr... attrs) {
    return start("If", attrs).addInput(cond).addInputList(input).setAttr("Tout", tout).setAttr("then_branch", thenBranch).setAttr("else_branch", elseBranch).build().outputs();
  }

  /** Igamma. */
  public Output igamma(Output a, Output x) {
    return start("Igamma").addInput(a).addInput(x).build().output(0);
  }

  /** IgammaGradA. */
  public Output igammaGradA(Output a, Output x) {
    return start("IgammaGradA").addInput(a).addInput(x).build().output(0);
  }

  /** Igammac. */
  public Output igammac(Output a, Output x) {
    return start("Igammac").addInput(a).addInput(x).build().output(0);
  }

  /** IgnoreErrorsDataset. Attrs: logWarning. */
  public Output ignoreErrorsDataset(Output inputDataset, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("IgnoreErrorsDataset", attrs).addInput(inputDataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Imag. Attrs: tout. */
  public Output imag(Output input, Attr... attrs) {
    return start("Imag", attrs).addInput(input).build().output(0);
  }

  /** ImageProjectiveTransformV2. Attrs: fillMode. */
  public Output imageProjectiveTransformV2(Output images, Output transforms, Output outputShape, String interpolation, Attr... attrs) {
    return start("ImageProjectiveTransformV2", attrs).addInput(images).addInput(transforms).addInput(outputShape).setAttr("interpolation", interpolation).build().output(0);
  }

  /** ImageProjectiveTransformV3. Attrs: fillMode. */
  public Output imageProjectiveTransformV3(Output images, Output transforms, Output outputShape, Output fillValue, String interpolation, Attr... attrs) {
    return start("ImageProjectiveTransformV3", attrs).addInput(images).addInput(transforms).addInput(outputShape).addInput(fillValue).setAttr("interpolation", interpolation).build().output(0);
  }

  /** ImageSummary. Attrs: maxImages, badColor. */
  public Output imageSummary(Output tag, Output tensor, Attr... attrs) {
    return start("ImageSummary", attrs).addInput(tag).addInput(tensor).build().output(0);
  }

  /** ImportEvent. Outputs: none. */
  public Operation importEvent(Output writer, Output event) {
    return start("ImportEvent").addInput(writer).addInput(event).build();
  }

  /** InTopK. */
  public Output inTopK(Output predictions, Output targets, long k) {
    return start("InTopK").addInput(predictions).addInput(targets).setAttr("k", k).build().output(0);
  }

  /** InTopKV2. */
  public Output inTopKV2(Output predictions, Output targets, Output k) {
    return start("InTopKV2").addInput(predictions).addInput(targets).addInput(k).build().output(0);
  }

  /** InitializeTable. Outputs: none. */
  public Operation initializeTable(Output tableHandle, Output keys, Output values) {
    return start("InitializeTable").addInput(tableHandle).addInput(keys).addInput(values).build();
  }

  /** InitializeTableFromDataset. Outputs: none. */
  public Operation initializeTableFromDataset(Output tableHandle, Output dataset) {
    return start("InitializeTableFromDataset").addInput(tableHandle).addInput(dataset).build();
  }

  /** InitializeTableFromTextFile. Outputs: none. Attrs: vocabSize, delimiter, offset. */
  public Operation initializeTableFromTextFile(Output tableHandle, Output filename, long keyIndex, long valueIndex, Attr... attrs) {
    return start("InitializeTableFromTextFile", attrs).addInput(tableHandle).addInput(filename).setAttr("key_index", keyIndex).setAttr("value_index", valueIndex).build();
  }

  /** InitializeTableFromTextFileV2. Outputs: none. Attrs: vocabSize, delimiter, offset. */
  public Operation initializeTableFromTextFileV2(Output tableHandle, Output filename, long keyIndex, long valueIndex, Attr... attrs) {
    return start("InitializeTableFromTextFileV2", attrs).addInput(tableHandle).addInput(filename).setAttr("key_index", keyIndex).setAttr("value_index", valueIndex).build();
  }

  /** InitializeTableV2. Outputs: none. */
  public Operation initializeTableV2(Output tableHandle, Output keys, Output values) {
    return start("InitializeTableV2").addInput(tableHandle).addInput(keys).addInput(values).build();
  }

  /** InplaceAdd. */
  public Output inplaceAdd(Output x, Output i, Output v) {
    return start("InplaceAdd").addInput(x).addInput(i).addInput(v).build().output(0);
  }

  /** InplaceSub. */
  public Output inplaceSub(Output x, Output i, Output v) {
    return start("InplaceSub").addInput(x).addInput(i).addInput(v).build().output(0);
  }

  /** InplaceUpdate. */
  public Output inplaceUpdate(Output x, Output i, Output v) {
    return start("InplaceUpdate").addInput(x).addInput(i).addInput(v).build().output(0);
  }

  /** InterleaveDataset. Attrs: metadata. */
  public Output interleaveDataset(Output inputDataset, List<Output> otherArguments, Output cycleLength, Output blockLength, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("InterleaveDataset", attrs).addInput(inputDataset).addInputList(otherArguments).addInput(cycleLength).addInput(blockLength).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Inv. */
  public Output inv(Output x) {
    return start("Inv").addInput(x).build().output(0);
  }

  /** InvGrad. */
  public Output invGrad(Output y, Output dy) {
    return start("InvGrad").addInput(y).addInput(dy).build().output(0);
  }

  /** Invert. */
  public Output invert(Output x) {
    return start("Invert").addInput(x).build().output(0);
  }

  /** InvertPermutation. */
  public Output invertPermutation(Output x) {
    return start("InvertPermutation").addInput(x).build().output(0);
  }

  /** IsFinite. */
  public Output isFinite(Output x) {
    return start("IsFinite").addInput(x).build().output(0);
  }

  /** IsInf. */
  public Output isInf(Output x) {
    return start("IsInf").addInput(x).build().output(0);
  }

  /** IsNan. */
  public Output isNan(Output x) {
    return start("IsNan").addInput(x).build().output(0);
  }

  /** IsVariableInitialized. */
  public Output isVariableInitialized(Output ref) {
    return start("IsVariableInitialized").addInput(ref).build().output(0);
  }

  /** Iterator. */
  public Output iterator(String sharedName, String container, DataType[] outputTypes, Shape[] outputShapes) {
    return start("Iterator").setAttr("shared_name", sharedName).setAttr("container", container).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** IteratorFromStringHandle. Attrs: outputTypes, outputShapes. */
  public Output iteratorFromStringHandle(Output stringHandle, Attr... attrs) {
    return start("IteratorFromStringHandle", attrs).addInput(stringHandle).build().output(0);
  }

  /** IteratorFromStringHandleV2. Attrs: outputTypes, outputShapes. */
  public Output iteratorFromStringHandleV2(Output stringHandle, Attr... attrs) {
    return start("IteratorFromStringHandleV2", attrs).addInput(stringHandle).build().output(0);
  }

  /** IteratorGetDevice. */
  public Output iteratorGetDevice(Output resource) {
    return start("IteratorGetDevice").addInput(resource).build().output(0);
  }

  /** IteratorGetNext. */
  public List<Output> iteratorGetNext(Output iterator, DataType[] outputTypes, Shape[] outputShapes) {
    return start("IteratorGetNext").addInput(iterator).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().outputs();
  }

  /** IteratorGetNextAsOptional. */
  public Output iteratorGetNextAsOptional(Output iterator, DataType[] outputTypes, Shape[] outputShapes) {
    return start("IteratorGetNextAsOptional").addInput(iterator).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** IteratorGetNextSync. */
  public List<Output> iteratorGetNextSync(Output iterator, DataType[] outputTypes, Shape[] outputShapes) {
    return start("IteratorGetNextSync").addInput(iterator).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().outputs();
  }

  /** IteratorToStringHandle. */
  public Output iteratorToStringHandle(Output resourceHandle) {
    return start("IteratorToStringHandle").addInput(resourceHandle).build().output(0);
  }

  /** IteratorV2. */
  public Output iteratorV2(String sharedName, String container, DataType[] outputTypes, Shape[] outputShapes) {
    return start("IteratorV2").setAttr("shared_name", sharedName).setAttr("container", container).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** L2Loss. */
  public Output l2Loss(Output t) {
    return start("L2Loss").addInput(t).build().output(0);
  }

  /** LRN. Attrs: depthRadius, bias, alpha, beta. */
  public Output lrn(Output input, Attr... attrs) {
    return start("LRN", attrs).addInput(input).build().output(0);
  }

  /** LRNGrad. Attrs: depthRadius, bias, alpha, beta. */
  public Output lrnGrad(Output inputGrads, Output inputImage, Output outputImage, Attr... attrs) {
    return start("LRNGrad", attrs).addInput(inputGrads).addInput(inputImage).addInput(outputImage).build().output(0);
  }

  /** LeakyRelu. Attrs: alpha. */
  public Output leakyRelu(Output features, Attr... attrs) {
    return start("LeakyRelu", attrs).addInput(features).build().output(0);
  }

  /** LeakyReluGrad. Attrs: alpha. */
  public Output leakyReluGrad(Output gradients, Output features, Attr... attrs) {
    return start("LeakyReluGrad", attrs).addInput(gradients).addInput(features).build().output(0);
  }

  /** LearnedUnigramCandidateSampler. Outputs: sampled_candidates, true_expected_count, sampled_expected_count. Attrs: seed, seed2. */
  public Operation learnedUnigramCandidateSampler(Output trueClasses, long numTrue, long numSampled, boolean unique, long rangeMax, Attr... attrs) {
    return start("LearnedUnigramCandidateSampler", attrs).addInput(trueClasses).setAttr("num_true", numTrue).setAttr("num_sampled", numSampled).setAttr("unique", unique).setAttr("range_max", rangeMax).build();
  }

  /** LeftShift. */
  public Output leftShift(Output x, Output y) {
    return start("LeftShift").addInput(x).addInput(y).build().output(0);
  }

  /** LegacyParallelInterleaveDatasetV2. Attrs: deterministic, metadata. */
  public Output legacyParallelInterleaveDatasetV2(Output inputDataset, List<Output> otherArguments, Output cycleLength, Output blockLength, Output bufferOutputElements, Output prefetchInputElements, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("LegacyParallelInterleaveDatasetV2", attrs).addInput(inputDataset).addInputList(otherArguments).addInput(cycleLength).addInput(blockLength).addInput(bufferOutputElements).addInput(prefetchInputElements).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Less. */
  public Output less(Output x, Output y) {
    return start("Less").addInput(x).addInput(y).build().output(0);
  }

  /** LessEqual. */
  public Output lessEqual(Output x, Output y) {
    return start("LessEqual").addInput(x).addInput(y).build().output(0);
  }

  /** Lgamma. */
  public Output lgamma(Output x) {
    return start("Lgamma").addInput(x).build().output(0);
  }

  /** LinSpace. */
  public Output linSpace(Output start, Output stop, Output num) {
    return start("LinSpace").addInput(start).addInput(stop).addInput(num).build().output(0);
  }

  /** ListDataset. Attrs: metadata. */
  public Output listDataset(List<Output> tensors, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ListDataset", attrs).addInputList(tensors).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ListDiff. Outputs: out, idx. Attrs: outIdx. */
  public Operation listDiff(Output x, Output y, Attr... attrs) {
    return start("ListDiff", attrs).addInput(x).addInput(y).build();
  }

  /** Log. */
  public Output log(Output x) {
    return start("Log").addInput(x).build().output(0);
  }

  /** Log1p. */
  public Output log1p(Output x) {
    return start("Log1p").addInput(x).build().output(0);
  }

  /** LogMatrixDeterminant. Outputs: sign, log_abs_determinant. */
  public Operation logMatrixDeterminant(Output input) {
    return start("LogMatrixDeterminant").addInput(input).build();
  }

  /** LogSoftmax. */
  public Output logSoftmax(Output logits) {
    return start("LogSoftmax").addInput(logits).build().output(0);
  }

  /** LogUniformCandidateSampler. Outputs: sampled_candidates, true_expected_count, sampled_expected_count. Attrs: seed, seed2. */
  public Operation logUniformCandidateSampler(Output trueClasses, long numTrue, long numSampled, boolean unique, long rangeMax, Attr... attrs) {
    return start("LogUniformCandidateSampler", attrs).addInput(trueClasses).setAttr("num_true", numTrue).setAttr("num_sampled", numSampled).setAttr("unique", unique).setAttr("range_max", rangeMax).build();
  }

  /** LogicalAnd. */
  public Output logicalAnd(Output x, Output y) {
    return start("LogicalAnd").addInput(x).addInput(y).build().output(0);
  }

  /** LogicalNot. */
  public Output logicalNot(Output x) {
    return start("LogicalNot").addInput(x).build().output(0);
  }

  /** LogicalOr. */
  public Output logicalOr(Output x, Output y) {
    return start("LogicalOr").addInput(x).addInput(y).build().output(0);
  }

  /** LookupTableExport. Outputs: keys, values. */
  public Operation lookupTableExport(Output tableHandle, DataType tkeys, DataType tvalues) {
    return start("LookupTableExport").addInput(tableHandle).setAttr("Tkeys", tkeys).setAttr("Tvalues", tvalues).build();
  }

  /** LookupTableExportV2. Outputs: keys, values. */
  public Operation lookupTableExportV2(Output tableHandle, DataType tkeys, DataType tvalues) {
    return start("LookupTableExportV2").addInput(tableHandle).setAttr("Tkeys", tkeys).setAttr("Tvalues", tvalues).build();
  }

  /** LookupTableFind. */
  public Output lookupTableFind(Output tableHandle, Output keys, Output defaultValue) {
    return start("LookupTableFind").addInput(tableHandle).addInput(keys).addInput(defaultValue).build().output(0);
  }

  /** LookupTableFindV2. */
  public Output lookupTableFindV2(Output tableHandle, Output keys, Output defaultValue) {
    return start("LookupTableFindV2").addInput(tableHandle).addInput(keys).addInput(defaultValue).build().output(0);
  }

  /** LookupTableImport. Outputs: none. */
  public Operation lookupTableImport(Output tableHandle, Output keys, Output values) {
    return start("LookupTableImport").addInput(tableHandle).addInput(keys).addInput(values).build();
  }

  /** LookupTableImportV2. Outputs: none. */
  public Operation lookupTableImportV2(Output tableHandle, Output keys, Output values) {
    return start("LookupTableImportV2").addInput(tableHandle).addInput(keys).addInput(values).build();
  }

  /** LookupTableInsert. Outputs: none. */
  public Operation lookupTableInsert(Output tableHandle, Output keys, Output values) {
    return start("LookupTableInsert").addInput(tableHandle).addInput(keys).addInput(values).build();
  }

  /** LookupTableInsertV2. Outputs: none. */
  public Operation lookupTableInsertV2(Output tableHandle, Output keys, Output values) {
    return start("LookupTableInsertV2").addInput(tableHandle).addInput(keys).addInput(values).build();
  }

  /** LookupTableRemoveV2. Outputs: none. */
  public Operation lookupTableRemoveV2(Output tableHandle, Output keys) {
    return start("LookupTableRemoveV2").addInput(tableHandle).addInput(keys).build();
  }

  /** LookupTableSize. */
  public Output lookupTableSize(Output tableHandle) {
    return start("LookupTableSize").addInput(tableHandle).build().output(0);
  }

  /** LookupTableSizeV2. */
  public Output lookupTableSizeV2(Output tableHandle) {
    return start("LookupTableSizeV2").addInput(tableHandle).build().output(0);
  }

  /** LoopCond. */
  public Output loopCond(Output input) {
    return start("LoopCond").addInput(input).build().output(0);
  }

  /** LowerBound. Attrs: outType. */
  public Output lowerBound(Output sortedInputs, Output values, Attr... attrs) {
    return start("LowerBound", attrs).addInput(sortedInputs).addInput(values).build().output(0);
  }

  /** Lu. Outputs: lu, p. Attrs: outputIdxType. */
  public Operation lu(Output input, Attr... attrs) {
    return start("Lu", attrs).addInput(input).build();
  }

  /** MakeIterator. Outputs: none. */
  public Operation makeIterator(Output dataset, Output iterator) {
    return start("MakeIterator").addInput(dataset).addInput(iterator).build();
  }

  /** MapAndBatchDataset. Attrs: preserveCardinality, metadata. */
  public Output mapAndBatchDataset(Output inputDataset, List<Output> otherArguments, Output batchSize, Output numParallelCalls, Output dropRemainder, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("MapAndBatchDataset", attrs).addInput(inputDataset).addInputList(otherArguments).addInput(batchSize).addInput(numParallelCalls).addInput(dropRemainder).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** MapDataset. Attrs: useInterOpParallelism, preserveCardinality, forceSynchronous, metadata. */
  public Output mapDataset(Output inputDataset, List<Output> otherArguments, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("MapDataset", attrs).addInput(inputDataset).addInputList(otherArguments).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** MatMul. Attrs: transposeA, transposeB, gradA, gradB. */
  public Output matMul(Output a, Output b, Attr... attrs) {
    return start("MatMul", attrs).addInput(a).addInput(b).build().output(0);
  }

  /** MatchingFiles. */
  public Output matchingFiles(Output pattern) {
    return start("MatchingFiles").addInput(pattern).build().output(0);
  }

  /** MatchingFilesDataset. */
  public Output matchingFilesDataset(Output patterns) {
    return start("MatchingFilesDataset").addInput(patterns).build().output(0);
  }

  /** MatrixBandPart. */
  public Output matrixBandPart(Output input, Output numLower, Output numUpper) {
    return start("MatrixBandPart").addInput(input).addInput(numLower).addInput(numUpper).build().output(0);
  }

  /** MatrixDeterminant. */
  public Output matrixDeterminant(Output input) {
    return start("MatrixDeterminant").addInput(input).build().output(0);
  }

  /** MatrixDiag. */
  public Output matrixDiag(Output diagonal) {
    return start("MatrixDiag").addInput(diagonal).build().output(0);
  }

  /** MatrixDiagPart. */
  public Output matrixDiagPart(Output input) {
    return start("MatrixDiagPart").addInput(input).build().output(0);
  }

  /** MatrixDiagPartV2. */
  public Output matrixDiagPartV2(Output input, Output k, Output paddingValue) {
    return start("MatrixDiagPartV2").addInput(input).addInput(k).addInput(paddingValue).build().output(0);
  }

  /** MatrixDiagPartV3. Attrs: align. */
  public Output matrixDiagPartV3(Output input, Output k, Output paddingValue, Attr... attrs) {
    return start("MatrixDiagPartV3", attrs).addInput(input).addInput(k).addInput(paddingValue).build().output(0);
  }

  /** MatrixDiagV2. */
  public Output matrixDiagV2(Output diagonal, Output k, Output numRows, Output numCols, Output paddingValue) {
    return start("MatrixDiagV2").addInput(diagonal).addInput(k).addInput(numRows).addInput(numCols).addInput(paddingValue).build().output(0);
  }

  /** MatrixDiagV3. Attrs: align. */
  public Output matrixDiagV3(Output diagonal, Output k, Output numRows, Output numCols, Output paddingValue, Attr... attrs) {
    return start("MatrixDiagV3", attrs).addInput(diagonal).addInput(k).addInput(numRows).addInput(numCols).addInput(paddingValue).build().output(0);
  }

  /** MatrixInverse. Attrs: adjoint. */
  public Output matrixInverse(Output input, Attr... attrs) {
    return start("MatrixInverse", attrs).addInput(input).build().output(0);
  }

  /** MatrixSetDiag. */
  public Output matrixSetDiag(Output input, Output diagonal) {
    return start("MatrixSetDiag").addInput(input).addInput(diagonal).build().output(0);
  }

  /** MatrixSetDiagV2. */
  public Output matrixSetDiagV2(Output input, Output diagonal, Output k) {
    return start("MatrixSetDiagV2").addInput(input).addInput(diagonal).addInput(k).build().output(0);
  }

  /** MatrixSetDiagV3. Attrs: align. */
  public Output matrixSetDiagV3(Output input, Output diagonal, Output k, Attr... attrs) {
    return start("MatrixSetDiagV3", attrs).addInput(input).addInput(diagonal).addInput(k).build().output(0);
  }

  /** MatrixSolve. Attrs: adjoint. */
  public Output matrixSolve(Output matrix, Output rhs, Attr... attrs) {
    return start("MatrixSolve", attrs).addInput(matrix).addInput(rhs).build().output(0);
  }

  /** MatrixSolveLs. Attrs: fast. */
  public Output matrixSolveLs(Output matrix, Output rhs, Output l2Regularizer, Attr... attrs) {
    return start("MatrixSolveLs", attrs).addInput(matrix).addInput(rhs).addInput(l2Regularizer).build().output(0);
  }

  /** MatrixTriangularSolve. Attrs: lower, adjoint. */
  public Output matrixTriangularSolve(Output matrix, Output rhs, Attr... attrs) {
    return start("MatrixTriangularSolve", attrs).addInput(matrix).addInput(rhs).build().output(0);
  }

  /** Max. Attrs: keepDims. */
  public Output max(Output input, Output reductionIndices, Attr... attrs) {
    return start("Max", attrs).addInput(input).addInput(reductionIndices).build().output(0);
  }

  /** MaxIntraOpParallelismDataset. */
  public Output maxIntraOpParallelismDataset(Output inputDataset, Output maxIntraOpParallelism, DataType[] outputTypes, Shape[] outputShapes) {
    return start("MaxIntraOpParallelismDataset").addInput(inputDataset).addInput(maxIntraOpParallelism).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** MaxPool. Attrs: explicitPaddings, dataFormat. */
  public Output maxPool(Output input, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("MaxPool", attrs).addInput(input).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** MaxPool3D. Attrs: dataFormat. */
  public Output maxPool3D(Output input, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("MaxPool3D", attrs).addInput(input).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** MaxPool3DGrad. Attrs: dataFormat. */
  public Output maxPool3DGrad(Output origInput, Output origOutput, Output grad, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("MaxPool3DGrad", attrs).addInput(origInput).addInput(origOutput).addInput(grad).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** MaxPool3DGradGrad. Attrs: dataFormat. */
  public Output maxPool3DGradGrad(Output origInput, Output origOutput, Output grad, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("MaxPool3DGradGrad", attrs).addInput(origInput).addInput(origOutput).addInput(grad).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** MaxPoolGrad. Attrs: explicitPaddings, dataFormat. */
  public Output maxPoolGrad(Output origInput, Output origOutput, Output grad, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("MaxPoolGrad", attrs).addInput(origInput).addInput(origOutput).addInput(grad).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** MaxPoolGradGrad. Attrs: dataFormat. */
  public Output maxPoolGradGrad(Output origInput, Output origOutput, Output grad, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("MaxPoolGradGrad", attrs).addInput(origInput).addInput(origOutput).addInput(grad).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** MaxPoolGradGradV2. Attrs: dataFormat. */
  public Output maxPoolGradGradV2(Output origInput, Output origOutput, Output grad, Output ksize, Output strides, String padding, Attr... attrs) {
    return start("MaxPoolGradGradV2", attrs).addInput(origInput).addInput(origOutput).addInput(grad).addInput(ksize).addInput(strides).setAttr("padding", padding).build().output(0);
  }

  /** MaxPoolGradGradWithArgmax. Attrs: includeBatchInIndex. */
  public Output maxPoolGradGradWithArgmax(Output input, Output grad, Output argmax, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("MaxPoolGradGradWithArgmax", attrs).addInput(input).addInput(grad).addInput(argmax).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** MaxPoolGradV2. Attrs: dataFormat. */
  public Output maxPoolGradV2(Output origInput, Output origOutput, Output grad, Output ksize, Output strides, String padding, Attr... attrs) {
    return start("MaxPoolGradV2", attrs).addInput(origInput).addInput(origOutput).addInput(grad).addInput(ksize).addInput(strides).setAttr("padding", padding).build().output(0);
  }

  /** MaxPoolGradWithArgmax. Attrs: includeBatchInIndex. */
  public Output maxPoolGradWithArgmax(Output input, Output grad, Output argmax, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("MaxPoolGradWithArgmax", attrs).addInput(input).addInput(grad).addInput(argmax).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build().output(0);
  }

  /** MaxPoolV2. Attrs: dataFormat. */
  public Output maxPoolV2(Output input, Output ksize, Output strides, String padding, Attr... attrs) {
    return start("MaxPoolV2", attrs).addInput(input).addInput(ksize).addInput(strides).setAttr("padding", padding).build().output(0);
  }

  /** MaxPoolWithArgmax. Outputs: output, argmax. Attrs: targmax, includeBatchInIndex. */
  public Operation maxPoolWithArgmax(Output input, long[] ksize, long[] strides, String padding, Attr... attrs) {
    return start("MaxPoolWithArgmax", attrs).addInput(input).setAttr("ksize", ksize).setAttr("strides", strides).setAttr("padding", padding).build();
  }

  /** Maximum. */
  public Output maximum(Output x, Output y) {
    return start("Maximum").addInput(x).addInput(y).build().output(0);
  }

  /** Mean. Attrs: keepDims. */
  public Output mean(Output input, Output reductionIndices, Attr... attrs) {
    return start("Mean", attrs).addInput(input).addInput(reductionIndices).build().output(0);
  }

  /** Merge. Outputs: output, value_index. */
  public Operation merge(List<Output> inputs) {
    return start("Merge").addInputList(inputs).build();
  }

  /** MergeSummary. */
  public Output mergeSummary(List<Output> inputs) {
    return start("MergeSummary").addInputList(inputs).build().output(0);
  }

  /** MergeV2Checkpoints. Outputs: none. Attrs: deleteOldDirs, allowMissingFiles. */
  public Operation mergeV2Checkpoints(Output checkpointPrefixes, Output destinationPrefix, Attr... attrs) {
    return start("MergeV2Checkpoints", attrs).addInput(checkpointPrefixes).addInput(destinationPrefix).build();
  }

  /** Mfcc. Attrs: upperFrequencyLimit, lowerFrequencyLimit, filterbankChannelCount, dctCoefficientCount. */
  public Output mfcc(Output spectrogram, Output sampleRate, Attr... attrs) {
    return start("Mfcc", attrs).addInput(spectrogram).addInput(sampleRate).build().output(0);
  }

  /** Min. Attrs: keepDims. */
  public Output min(Output input, Output reductionIndices, Attr... attrs) {
    return start("Min", attrs).addInput(input).addInput(reductionIndices).build().output(0);
  }

  /** Minimum. */
  public Output minimum(Output x, Output y) {
    return start("Minimum").addInput(x).addInput(y).build().output(0);
  }

  /** MirrorPad. */
  public Output mirrorPad(Output input, Output paddings, String mode) {
    return start("MirrorPad").addInput(input).addInput(paddings).setAttr("mode", mode).build().output(0);
  }

  /** MirrorPadGrad. */
  public Output mirrorPadGrad(Output input, Output paddings, String mode) {
    return start("MirrorPadGrad").addInput(input).addInput(paddings).setAttr("mode", mode).build().output(0);
  }

  /** Mod. */
  public Output mod(Output x, Output y) {
    return start("Mod").addInput(x).addInput(y).build().output(0);
  }

  /** ModelDataset. Attrs: algorithm, cpuBudget, ramBudget. */
  public Output modelDataset(Output inputDataset, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ModelDataset", attrs).addInput(inputDataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Mul. */
  public Output mul(Output x, Output y) {
    return start("Mul").addInput(x).addInput(y).build().output(0);
  }

  /** MulNoNan. */
  public Output mulNoNan(Output x, Output y) {
    return start("MulNoNan").addInput(x).addInput(y).build().output(0);
  }

  /** MultiDeviceIterator. */
  public Output multiDeviceIterator(String[] devices, String sharedName, String container, DataType[] outputTypes, Shape[] outputShapes) {
    return start("MultiDeviceIterator").setAttr("devices", devices).setAttr("shared_name", sharedName).setAttr("container", container).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** MultiDeviceIteratorFromStringHandle. Attrs: outputTypes, outputShapes. */
  public Output multiDeviceIteratorFromStringHandle(Output stringHandle, Attr... attrs) {
    return start("MultiDeviceIteratorFromStringHandle", attrs).addInput(stringHandle).build().output(0);
  }

  /** MultiDeviceIteratorGetNextFromShard. */
  public List<Output> multiDeviceIteratorGetNextFromShard(Output multiDeviceIterator, Output shardNum, Output incarnationId, DataType[] outputTypes, Shape[] outputShapes) {
    return start("MultiDeviceIteratorGetNextFromShard").addInput(multiDeviceIterator).addInput(shardNum).addInput(incarnationId).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().outputs();
  }

  /** MultiDeviceIteratorInit. */
  public Output multiDeviceIteratorInit(Output dataset, Output multiDeviceIterator, Output maxBufferSize) {
    return start("MultiDeviceIteratorInit").addInput(dataset).addInput(multiDeviceIterator).addInput(maxBufferSize).build().output(0);
  }

  /** MultiDeviceIteratorToStringHandle. */
  public Output multiDeviceIteratorToStringHandle(Output multiDeviceIterator) {
    return start("MultiDeviceIteratorToStringHandle").addInput(multiDeviceIterator).build().output(0);
  }

  /** Multinomial. Attrs: seed, seed2, outputDtype. */
  public Output multinomial(Output logits, Output numSamples, Attr... attrs) {
    return start("Multinomial", attrs).addInput(logits).addInput(numSamples).build().output(0);
  }

  /** MutableDenseHashTable. Attrs: container, sharedName, useNodeNameSharing, valueShape, initialNumBuckets, maxLoadFactor. */
  public Output mutableDenseHashTable(Output emptyKey, DataType valueDtype, Attr... attrs) {
    return start("MutableDenseHashTable", attrs).addInput(emptyKey).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** MutableDenseHashTableV2. Attrs: container, sharedName, useNodeNameSharing, valueShape, initialNumBuckets, maxLoadFactor. */
  public Output mutableDenseHashTableV2(Output emptyKey, Output deletedKey, DataType valueDtype, Attr... attrs) {
    return start("MutableDenseHashTableV2", attrs).addInput(emptyKey).addInput(deletedKey).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** MutableHashTable. Attrs: container, sharedName, useNodeNameSharing. */
  public Output mutableHashTable(DataType keyDtype, DataType valueDtype, Attr... attrs) {
    return start("MutableHashTable", attrs).setAttr("key_dtype", keyDtype).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** MutableHashTableOfTensors. Attrs: container, sharedName, useNodeNameSharing, valueShape. */
  public Output mutableHashTableOfTensors(DataType keyDtype, DataType valueDtype, Attr... attrs) {
    return start("MutableHashTableOfTensors", attrs).setAttr("key_dtype", keyDtype).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** MutableHashTableOfTensorsV2. Attrs: container, sharedName, useNodeNameSharing, valueShape. */
  public Output mutableHashTableOfTensorsV2(DataType keyDtype, DataType valueDtype, Attr... attrs) {
    return start("MutableHashTableOfTensorsV2", attrs).setAttr("key_dtype", keyDtype).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** MutableHashTableV2. Attrs: container, sharedName, useNodeNameSharing. */
  public Output mutableHashTableV2(DataType keyDtype, DataType valueDtype, Attr... attrs) {
    return start("MutableHashTableV2", attrs).setAttr("key_dtype", keyDtype).setAttr("value_dtype", valueDtype).build().output(0);
  }

  /** MutexLock. */
  public Output mutexLock(Output mutex) {
    return start("MutexLock").addInput(mutex).build().output(0);
  }

  /** MutexV2. Attrs: container, sharedName. */
  public Output mutexV2(Attr... attrs) {
    return start("MutexV2", attrs).build().output(0);
  }

  /** Ndtri. */
  public Output ndtri(Output x) {
    return start("Ndtri").addInput(x).build().output(0);
  }

  /** Neg. */
  public Output neg(Output x) {
    return start("Neg").addInput(x).build().output(0);
  }

  /** NextAfter. */
  public Output nextAfter(Output x1, Output x2) {
    return start("NextAfter").addInput(x1).addInput(x2).build().output(0);
  }

  /** NextIteration. */
  public Output nextIteration(Output data) {
    return start("NextIteration").addInput(data).build().output(0);
  }

  /** NoOp. Outputs: none. */
  public Operation noOp() {
    return start("NoOp").build();
  }

  /** NonDeterministicInts. Attrs: dtype. */
  public Output nonDeterministicInts(Output shape, Attr... attrs) {
    return start("NonDeterministicInts", attrs).addInput(shape).build().output(0);
  }

  /** NonMaxSuppression. Attrs: iouThreshold. */
  public Output nonMaxSuppression(Output boxes, Output scores, Output maxOutputSize, Attr... attrs) {
    return start("NonMaxSuppression", attrs).addInput(boxes).addInput(scores).addInput(maxOutputSize).build().output(0);
  }

  /** NonMaxSuppressionV2. */
  public Output nonMaxSuppressionV2(Output boxes, Output scores, Output maxOutputSize, Output iouThreshold) {
    return start("NonMaxSuppressionV2").addInput(boxes).addInput(scores).addInput(maxOutputSize).addInput(iouThreshold).build().output(0);
  }

  /** NonMaxSuppressionV3. */
  public Output nonMaxSuppressionV3(Output boxes, Output scores, Output maxOutputSize, Output iouThreshold, Output scoreThreshold) {
    return start("NonMaxSuppressionV3").addInput(boxes).addInput(scores).addInput(maxOutputSize).addInput(iouThreshold).addInput(scoreThreshold).build().output(0);
  }

  /** NonMaxSuppressionV4. Outputs: selected_indices, valid_outputs. Attrs: padToMaxOutputSize. */
  public Operation nonMaxSuppressionV4(Output boxes, Output scores, Output maxOutputSize, Output iouThreshold, Output scoreThreshold, Attr... attrs) {
    return start("NonMaxSuppressionV4", attrs).addInput(boxes).addInput(scores).addInput(maxOutputSize).addInput(iouThreshold).addInput(scoreThreshold).build();
  }

  /** NonMaxSuppressionV5. Outputs: selected_indices, selected_scores, valid_outputs. Attrs: padToMaxOutputSize. */
  public Operation nonMaxSuppressionV5(Output boxes, Output scores, Output maxOutputSize, Output iouThreshold, Output scoreThreshold, Output softNmsSigma, Attr... attrs) {
    return start("NonMaxSuppressionV5", attrs).addInput(boxes).addInput(scores).addInput(maxOutputSize).addInput(iouThreshold).addInput(scoreThreshold).addInput(softNmsSigma).build();
  }

  /** NonMaxSuppressionWithOverlaps. */
  public Output nonMaxSuppressionWithOverlaps(Output overlaps, Output scores, Output maxOutputSize, Output overlapThreshold, Output scoreThreshold) {
    return start("NonMaxSuppressionWithOverlaps").addInput(overlaps).addInput(scores).addInput(maxOutputSize).addInput(overlapThreshold).addInput(scoreThreshold).build().output(0);
  }

  /** NonSerializableDataset. */
  public Output nonSerializableDataset(Output inputDataset, DataType[] outputTypes, Shape[] outputShapes) {
    return start("NonSerializableDataset").addInput(inputDataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** NotEqual. Attrs: incompatibleShapeError. */
  public Output notEqual(Output x, Output y, Attr... attrs) {
    return start("NotEqual", attrs).addInput(x).addInput(y).build().output(0);
  }

  /** NthElement. Attrs: reverse. */
  public Output nthElement(Output input, Output n, Attr... attrs) {
    return start("NthElement", attrs).addInput(input).addInput(n).build().output(0);
  }

  /** OneHot. Attrs: axis. */
  public Output oneHot(Output indices, Output depth, Output onValue, Output offValue, Attr... attrs) {
    return start("OneHot", attrs).addInput(indices).addInput(depth).addInput(onValue).addInput(offValue).build().output(0);
  }

  /** OneShotIterator. Attrs: container, sharedName. */
  public Output oneShotIterator(FunctionRef datasetFactory, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("OneShotIterator", attrs).setAttr("dataset_factory", datasetFactory).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** OnesLike. */
  public Output onesLike(Output x) {
    return start("OnesLike").addInput(x).build().output(0);
  }

  /** OptimizeDataset. Attrs: optimizationConfigs. */
  public Output optimizeDataset(Output inputDataset, Output optimizations, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("OptimizeDataset", attrs).addInput(inputDataset).addInput(optimizations).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** OptimizeDatasetV2. Attrs: optimizationConfigs. */
  public Output optimizeDatasetV2(Output inputDataset, Output optimizationsEnabled, Output optimizationsDisabled, Output optimizationsDefault, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("OptimizeDatasetV2", attrs).addInput(inputDataset).addInput(optimizationsEnabled).addInput(optimizationsDisabled).addInput(optimizationsDefault).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** OptionalFromValue. */
  public Output optionalFromValue(List<Output> components) {
    return start("OptionalFromValue").addInputList(components).build().output(0);
  }

  /** OptionalGetValue. */
  public List<Output> optionalGetValue(Output optional, DataType[] outputTypes, Shape[] outputShapes) {
    return start("OptionalGetValue").addInput(optional).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().outputs();
  }

  /** OptionalHasValue. */
  public Output optionalHasValue(Output optional) {
    return start("OptionalHasValue").addInput(optional).build().output(0);
  }

  /** OptionalNone. */
  public Output optionalNone() {
    return start("OptionalNone").build().output(0);
  }

  /** OptionsDataset. Attrs: metadata. */
  public Output optionsDataset(Output inputDataset, String serializedOptions, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("OptionsDataset", attrs).addInput(inputDataset).setAttr("serialized_options", serializedOptions).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Pack. Attrs: axis. */
  public Output pack(List<Output> values, Attr... attrs) {
    return start("Pack", attrs).addInputList(values).build().output(0);
  }

  /** Pad. */
  public Output pad(Output input, Output paddings) {
    return start("Pad").addInput(input).addInput(paddings).build().output(0);
  }

  /** PadV2. */
  public Output padV2(Output input, Output paddings, Output constantValues) {
    return start("PadV2").addInput(input).addInput(paddings).addInput(constantValues).build().output(0);
  }

  /** PaddedBatchDataset. Attrs: metadata. */
  public Output paddedBatchDataset(Output inputDataset, Output batchSize, List<Output> paddedShapes, List<Output> paddingValues, Shape[] outputShapes, Attr... attrs) {
    return start("PaddedBatchDataset", attrs).addInput(inputDataset).addInput(batchSize).addInputList(paddedShapes).addInputList(paddingValues).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** PaddedBatchDatasetV2. Attrs: parallelCopy, metadata. */
  public Output paddedBatchDatasetV2(Output inputDataset, Output batchSize, List<Output> paddedShapes, List<Output> paddingValues, Output dropRemainder, Shape[] outputShapes, Attr... attrs) {
    return start("PaddedBatchDatasetV2", attrs).addInput(inputDataset).addInput(batchSize).addInputList(paddedShapes).addInputList(paddingValues).addInput(dropRemainder).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** PaddingFIFOQueue. Attrs: shapes, capacity, container, sharedName. */
  public Output paddingFIFOQueue(DataType[] componentTypes, Attr... attrs) {
    return start("PaddingFIFOQueue", attrs).setAttr("component_types", componentTypes).build().output(0);
  }

  /** PaddingFIFOQueueV2. Attrs: shapes, capacity, container, sharedName. */
  public Output paddingFIFOQueueV2(DataType[] componentTypes, Attr... attrs) {
    return start("PaddingFIFOQueueV2", attrs).setAttr("component_types", componentTypes).build().output(0);
  }

  /** ParallelBatchDataset. Attrs: parallelCopy, deterministic, metadata. */
  public Output parallelBatchDataset(Output inputDataset, Output batchSize, Output numParallelCalls, Output dropRemainder, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ParallelBatchDataset", attrs).addInput(inputDataset).addInput(batchSize).addInput(numParallelCalls).addInput(dropRemainder).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ParallelConcat. */
  public Output parallelConcat(List<Output> values, Shape shape) {
    return start("ParallelConcat").addInputList(values).setAttr("shape", shape).build().output(0);
  }

  /** ParallelDynamicStitch. */
  public Output parallelDynamicStitch(List<Output> indices, List<Output> data) {
    return start("ParallelDynamicStitch").addInputList(indices).addInputList(data).build().output(0);
  }

  /** ParallelInterleaveDataset. Attrs: metadata. */
  public Output parallelInterleaveDataset(Output inputDataset, List<Output> otherArguments, Output cycleLength, Output blockLength, Output sloppy, Output bufferOutputElements, Output prefetchInputElements, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ParallelInterleaveDataset", attrs).addInput(inputDataset).addInputList(otherArguments).addInput(cycleLength).addInput(blockLength).addInput(sloppy).addInput(bufferOutputElements).addInput(prefetchInputElements).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ParallelInterleaveDatasetV2. Attrs: sloppy, metadata. */
  public Output parallelInterleaveDatasetV2(Output inputDataset, List<Output> otherArguments, Output cycleLength, Output blockLength, Output numParallelCalls, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ParallelInterleaveDatasetV2", attrs).addInput(inputDataset).addInputList(otherArguments).addInput(cycleLength).addInput(blockLength).addInput(numParallelCalls).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ParallelInterleaveDatasetV3. Attrs: deterministic, metadata. */
  public Output parallelInterleaveDatasetV3(Output inputDataset, List<Output> otherArguments, Output cycleLength, Output blockLength, Output numParallelCalls, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ParallelInterleaveDatasetV3", attrs).addInput(inputDataset).addInputList(otherArguments).addInput(cycleLength).addInput(blockLength).addInput(numParallelCalls).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ParallelInterleaveDatasetV4. Attrs: deterministic, metadata. */
  public Output parallelInterleaveDatasetV4(Output inputDataset, List<Output> otherArguments, Output cycleLength, Output blockLength, Output bufferOutputElements, Output prefetchInputElements, Output numParallelCalls, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ParallelInterleaveDatasetV4", attrs).addInput(inputDataset).addInputList(otherArguments).addInput(cycleLength).addInput(blockLength).addInput(bufferOutputElements).addInput(prefetchInputElements).addInput(numParallelCalls).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ParallelMapDataset. Attrs: useInterOpParallelism, sloppy, preserveCardinality, metadata. */
  public Output parallelMapDataset(Output inputDataset, List<Output> otherArguments, Output numParallelCalls, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ParallelMapDataset", attrs).addInput(inputDataset).addInputList(otherArguments).addInput(numParallelCalls).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ParallelMapDatasetV2. Attrs: useInterOpParallelism, deterministic, preserveCardinality, useUnboundedThreadpool, metadata. */
  public Output parallelMapDatasetV2(Output inputDataset, List<Output> otherArguments, Output numParallelCalls, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ParallelMapDatasetV2", attrs).addInput(inputDataset).addInputList(otherArguments).addInput(numParallelCalls).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ParameterizedTruncatedNormal. Attrs: seed, seed2. */
  public Output parameterizedTruncatedNormal(Output shape, Output means, Output stdevs, Output minvals, Output maxvals, Attr... attrs) {
    return start("ParameterizedTruncatedNormal", attrs).addInput(shape).addInput(means).addInput(stdevs).addInput(minvals).addInput(maxvals).build().output(0);
  }

  /** ParseExample. Outputs: sparse_indices, sparse_values, sparse_shapes, dense_values. */
  public Operation parseExample(Output serialized, Output names, List<Output> sparseKeys, List<Output> denseKeys, List<Output> denseDefaults, DataType[] sparseTypes, Shape[] denseShapes) {
    return start("ParseExample").addInput(serialized).addInput(names).addInputList(sparseKeys).addInputList(denseKeys).addInputList(denseDefaults).setAttr("sparse_types", sparseTypes).setAttr("dense_shapes", denseShapes).build();
  }

  /** ParseExampleDataset. Attrs: sloppy, raggedKeys, raggedValueTypes, raggedSplitTypes. */
  public Output parseExampleDataset(Output inputDataset, Output numParallelCalls, List<Output> denseDefaults, String[] sparseKeys, String[] denseKeys, DataType[] sparseTypes, Shape[] denseShapes, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ParseExampleDataset", attrs).addInput(inputDataset).addInput(numParallelCalls).addInputList(denseDefaults).setAttr("sparse_keys", sparseKeys).setAttr("dense_keys", denseKeys).setAttr("sparse_types", sparseTypes).setAttr("dense_shapes", denseShapes).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ParseExampleDatasetV2. Attrs: deterministic, raggedKeys, raggedValueTypes, raggedSplitTypes. */
  public Output parseExampleDatasetV2(Output inputDataset, Output numParallelCalls, List<Output> denseDefaults, String[] sparseKeys, String[] denseKeys, DataType[] sparseTypes, Shape[] denseShapes, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ParseExampleDatasetV2", attrs).addInput(inputDataset).addInput(numParallelCalls).addInputList(denseDefaults).setAttr("sparse_keys", sparseKeys).setAttr("dense_keys", denseKeys).setAttr("sparse_types", sparseTypes).setAttr("dense_shapes", denseShapes).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ParseExampleV2. Outputs: sparse_indices, sparse_values, sparse_shapes, dense_values, ragged_values, ragged_row_splits. */
  public Operation parseExampleV2(Output serialized, Output names, Output sparseKeys, Output denseKeys, Output raggedKeys, List<Output> denseDefaults, long numSparse, DataType[] sparseTypes, DataType[] raggedValueTypes, DataType[] raggedSplitTypes, Shape[] denseShapes) {
    return start("ParseExampleV2").addInput(serialized).addInput(names).addInput(sparseKeys).addInput(denseKeys).addInput(raggedKeys).addInputList(denseDefaults).setAttr("num_sparse", numSparse).setAttr("sparse_types", sparseTypes).setAttr("ragged_value_types", raggedValueTypes).setAttr("ragged_split_types", raggedSplitTypes).setAttr("dense_shapes", denseShapes).build();
  }

  /** ParseSequenceExample. Outputs: context_sparse_indices, context_sparse_values, context_sparse_shapes, context_dense_values, feature_list_sparse_indices, feature_list_sparse_values, feature_list_sparse_shapes, feature_list_dense_values, feature_list_dense_lengths. Attrs: ncontextSparse, ncontextDense, nfeatureListSparse, nfeatureListDense, contextSparseTypes, featureListDenseTypes, contextDenseShapes, featureListSparseTypes, featureListDenseShapes. */
  public Operation parseSequenceExample(Output serialized, Output debugName, List<Output> contextDenseDefaults, String[] featureListDenseMissingAssumedEmpty, String[] contextSparseKeys, String[] contextDenseKeys, String[] featureListSparseKeys, String[] featureListDenseKeys, Attr... attrs) {
    return start("ParseSequenceExample", attrs).addInput(serialized).addInput(debugName).addInputList(contextDenseDefaults).setAttr("feature_list_dense_missing_assumed_empty", featureListDenseMissingAssumedEmpty).setAttr("context_sparse_keys", contextSparseKeys).setAttr("context_dense_keys", contextDenseKeys).setAttr("feature_list_sparse_keys", featureListSparseKeys).setAttr("feature_list_dense_keys", featureListDenseKeys).build();
  }

  /** ParseSequenceExampleV2. Outputs: context_sparse_indices, context_sparse_values, context_sparse_shapes, context_dense_values, context_ragged_values, context_ragged_row_splits, feature_list_sparse_indices, feature_list_sparse_values, feature_list_sparse_shapes, feature_list_dense_values, feature_list_dense_lengths, feature_list_ragged_values, feature_list_ragged_outer_splits, feature_list_ragged_inner_splits. Attrs: ncontextSparse, contextSparseTypes, contextRaggedValueTypes, contextRaggedSplitTypes, contextDenseShapes, nfeatureListSparse, nfeatureListDense, featureListDenseTypes, featureListSparseTypes, featureListRaggedValueTypes, featureListRaggedSplitTypes, featureListDenseShapes. */
  public Operation parseSequenceExampleV2(Output serialized, Output debugName, Output contextSparseKeys, Output contextDenseKeys, Output contextRaggedKeys, Output featureListSparseKeys, Output featureListDenseKeys, Output featureListRaggedKeys, Output featureListDenseMissingAssumedEmpty, List<Output> contextDenseDefaults, Attr... attrs) {
    return start("ParseSequenceExampleV2", attrs).addInput(serialized).addInput(debugName).addInput(contextSparseKeys).addInput(contextDenseKeys).addInput(contextRaggedKeys).addInput(featureListSparseKeys).addInput(featureListDenseKeys).addInput(featureListRaggedKeys).addInput(featureListDenseMissingAssumedEmpty).addInputList(contextDenseDefaults).build();
  }

  /** ParseSingleExample. Outputs: sparse_indices, sparse_values, sparse_shapes, dense_values. */
  public Operation parseSingleExample(Output serialized, List<Output> denseDefaults, long numSparse, String[] sparseKeys, String[] denseKeys, DataType[] sparseTypes, Shape[] denseShapes) {
    return start("ParseSingleExample").addInput(serialized).addInputList(denseDefaults).setAttr("num_sparse", numSparse).setAttr("sparse_keys", sparseKeys).setAttr("dense_keys", denseKeys).setAttr("sparse_types", sparseTypes).setAttr("dense_shapes", denseShapes).build();
  }

  /** ParseSingleSequenceExample. Outputs: context_sparse_indices, context_sparse_values, context_sparse_shapes, context_dense_values, feature_list_sparse_indices, feature_list_sparse_values, feature_list_sparse_shapes, feature_list_dense_values. Attrs: contextSparseTypes, featureListDenseTypes, contextDenseShapes, featureListSparseTypes, featureListDenseShapes. */
  public Operation parseSingleSequenceExample(Output serialized, Output featureListDenseMissingAssumedEmpty, List<Output> contextSparseKeys, List<Output> contextDenseKeys, List<Output> featureListSparseKeys, List<Output> featureListDenseKeys, List<Output> contextDenseDefaults, Output debugName, Attr... attrs) {
    return start("ParseSingleSequenceExample", attrs).addInput(serialized).addInput(featureListDenseMissingAssumedEmpty).addInputList(contextSparseKeys).addInputList(contextDenseKeys).addInputList(featureListSparseKeys).addInputList(featureListDenseKeys).addInputList(contextDenseDefaults).addInput(debugName).build();
  }

  /** ParseTensor. */
  public Output parseTensor(Output serialized, DataType outType) {
    return start("ParseTensor").addInput(serialized).setAttr("out_type", outType).build().output(0);
  }

  /** PartitionedCall. Attrs: config, configProto, executorType. */
  public List<Output> partitionedCall(List<Output> args, DataType[] tout, FunctionRef f, Attr... attrs) {
    return start("PartitionedCall", attrs).addInputList(args).setAttr("Tout", tout).setAttr("f", f).build().outputs();
  }

  /** Placeholder. Attrs: shape. */
  public Output placeholder(DataType dtype, Attr... attrs) {
    return start("Placeholder", attrs).setAttr("dtype", dtype).build().output(0);
  }

  /** PlaceholderV2. */
  public Output placeholderV2(DataType dtype, Shape shape) {
    return start("PlaceholderV2").setAttr("dtype", dtype).setAttr("shape", shape).build().output(0);
  }

  /** PlaceholderWithDefault. */
  public Output placeholderWithDefault(Output input, Shape shape) {
    return start("PlaceholderWithDefault").addInput(input).setAttr("shape", shape).build().output(0);
  }

  /** Polygamma. */
  public Output polygamma(Output a, Output x) {
    return start("Polygamma").addInput(a).addInput(x).build().output(0);
  }

  /** PopulationCount. */
  public Output populationCount(Output x) {
    return start("PopulationCount").addInput(x).build().output(0);
  }

  /** Pow. */
  public Output pow(Output x, Output y) {
    return start("Pow").addInput(x).addInput(y).build().output(0);
  }

  /** PrefetchDataset. Attrs: slackPeriod, legacyAutotune, bufferSizeMin, metadata. */
  public Output prefetchDataset(Output inputDataset, Output bufferSize, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("PrefetchDataset", attrs).addInput(inputDataset).addInput(bufferSize).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** PreventGradient. Attrs: message. */
  public Output preventGradient(Output input, Attr... attrs) {
    return start("PreventGradient", attrs).addInput(input).build().output(0);
  }

  /** Print. Attrs: message, firstN, summarize. */
  public Output print(Output input, List<Output> data, Attr... attrs) {
    return start("Print", attrs).addInput(input).addInputList(data).build().output(0);
  }

  /** PrintV2. Outputs: none. Attrs: outputStream, end. */
  public Operation printV2(Output input, Attr... attrs) {
    return start("PrintV2", attrs).addInput(input).build();
  }

  /** PriorityQueue. Attrs: componentTypes, capacity, container, sharedName. */
  public Output priorityQueue(Shape[] shapes, Attr... attrs) {
    return start("PriorityQueue", attrs).setAttr("shapes", shapes).build().output(0);
  }

  /** PriorityQueueV2. Attrs: componentTypes, capacity, container, sharedName. */
  public Output priorityQueueV2(Shape[] shapes, Attr... attrs) {
    return start("PriorityQueueV2", attrs).setAttr("shapes", shapes).build().output(0);
  }

  /** PrivateThreadPoolDataset. */
  public Output privateThreadPoolDataset(Output inputDataset, Output numThreads, DataType[] outputTypes, Shape[] outputShapes) {
    return start("PrivateThreadPoolDataset").addInput(inputDataset).addInput(numThreads).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Prod. Attrs: keepDims. */
  public Output prod(Output input, Output reductionIndices, Attr... attrs) {
    return start("Prod", attrs).addInput(input).addInput(reductionIndices).build().output(0);
  }

  /** PyFunc. */
  public List<Output> pyFunc(List<Output> input, String token, DataType[] tout) {
    return start("PyFunc").addInputList(input).setAttr("token", token).setAttr("Tout", tout).build().outputs();
  }

  /** PyFuncStateless. */
  public List<Output> pyFuncStateless(List<Output> input, String token, DataType[] tout) {
    return start("PyFuncStateless").addInputList(input).setAttr("token", token).setAttr("Tout", tout).build().outputs();
  }

  /** Qr. Outputs: q, r. Attrs: fullMatrices. */
  public Operation qr(Output input, Attr... attrs) {
    return start("Qr", attrs).addInput(input).build();
  }

  /** QuantizeAndDequantize. Attrs: signedInput, numBits, rangeGiven, inputMin, inputMax. */
  public Output quantizeAndDequantize(Output input, Attr... attrs) {
    return start("QuantizeAndDequantize", attrs).addInput(input).build().output(0);
  }

  /** QuantizeAndDequantizeV2. Attrs: signedInput, numBits, rangeGiven, roundMode, narrowRange, axis. */
  public Output quantizeAndDequantizeV2(Output input, Output inputMin, Output inputMax, Attr... attrs) {
    return start("QuantizeAndDequantizeV2", attrs).addInput(input).addInput(inputMin).addInput(inputMax).build().output(0);
  }

  /** QuantizeAndDequantizeV3. Attrs: signedInput, rangeGiven, narrowRange, axis. */
  public Output quantizeAndDequantizeV3(Output input, Output inputMin, Output inputMax, Output numBits, Attr... attrs) {
    return start("QuantizeAndDequantizeV3", attrs).addInput(input).addInput(inputMin).addInput(inputMax).addInput(numBits).build().output(0);
  }

  /** QuantizeAndDequantizeV4. Attrs: signedInput, numBits, rangeGiven, roundMode, narrowRange, axis. */
  public Output quantizeAndDequantizeV4(Output input, Output inputMin, Output inputMax, Attr... attrs) {
    return start("QuantizeAndDequantizeV4", attrs).addInput(input).addInput(inputMin).addInput(inputMax).build().output(0);
  }

  /** QuantizeAndDequantizeV4Grad. Outputs: input_backprop, input_min_backprop, input_max_backprop. Attrs: axis. */
  public Operation quantizeAndDequantizeV4Grad(Output gradients, Output input, Output inputMin, Output inputMax, Attr... attrs) {
    return start("QuantizeAndDequantizeV4Grad", attrs).addInput(gradients).addInput(input).addInput(inputMin).addInput(inputMax).build();
  }

  /** QueueClose. Outputs: none. Attrs: cancelPendingEnqueues. */
  public Operation queueClose(Output handle, Attr... attrs) {
    return start("QueueClose", attrs).addInput(handle).build();
  }

  /** QueueCloseV2. Outputs: none. Attrs: cancelPendingEnqueues. */
  public Operation queueCloseV2(Output handle, Attr... attrs) {
    return start("QueueCloseV2", attrs).addInput(handle).build();
  }

  /** QueueDequeue. Attrs: timeoutMs. */
  public List<Output> queueDequeue(Output handle, DataType[] componentTypes, Attr... attrs) {
    return start("QueueDequeue", attrs).addInput(handle).setAttr("component_types", componentTypes).build().outputs();
  }

  /** QueueDequeueMany. Attrs: timeoutMs. */
  public List<Output> queueDequeueMany(Output handle, Output n, DataType[] componentTypes, Attr... attrs) {
    return start("QueueDequeueMany", attrs).addInput(handle).addInput(n).setAttr("component_types", componentTypes).build().outputs();
  }

  /** QueueDequeueManyV2. Attrs: timeoutMs. */
  public List<Output> queueDequeueManyV2(Output handle, Output n, DataType[] componentTypes, Attr... attrs) {
    return start("QueueDequeueManyV2", attrs).addInput(handle).addInput(n).setAttr("component_types", componentTypes).build().outputs();
  }

  /** QueueDequeueUpTo. Attrs: timeoutMs. */
  public List<Output> queueDequeueUpTo(Output handle, Output n, DataType[] componentTypes, Attr... attrs) {
    return start("QueueDequeueUpTo", attrs).addInput(handle).addInput(n).setAttr("component_types", componentTypes).build().outputs();
  }

  /** QueueDequeueUpToV2. Attrs: timeoutMs. */
  public List<Output> queueDequeueUpToV2(Output handle, Output n, DataType[] componentTypes, Attr... attrs) {
    return start("QueueDequeueUpToV2", attrs).addInput(handle).addInput(n).setAttr("component_types", componentTypes).build().outputs();
  }

  /** QueueDequeueV2. Attrs: timeoutMs. */
  public List<Output> queueDequeueV2(Output handle, DataType[] componentTypes, Attr... attrs) {
    return start("QueueDequeueV2", attrs).addInput(handle).setAttr("component_types", componentTypes).build().outputs();
  }

  /** QueueEnqueue. Outputs: none. Attrs: timeoutMs. */
  public Operation queueEnqueue(Output handle, List<Output> components, Attr... attrs) {
    return start("QueueEnqueue", attrs).addInput(handle).addInputList(components).build();
  }

  /** QueueEnqueueMany. Outputs: none. Attrs: timeoutMs. */
  public Operation queueEnqueueMany(Output handle, List<Output> components, Attr... attrs) {
    return start("QueueEnqueueMany", attrs).addInput(handle).addInputList(components).build();
  }

  /** QueueEnqueueManyV2. Outputs: none. Attrs: timeoutMs. */
  public Operation queueEnqueueManyV2(Output handle, List<Output> components, Attr... attrs) {
    return start("QueueEnqueueManyV2", attrs).addInput(handle).addInputList(components).build();
  }

  /** QueueEnqueueV2. Outputs: none. Attrs: timeoutMs. */
  public Operation queueEnqueueV2(Output handle, List<Output> components, Attr... attrs) {
    return start("QueueEnqueueV2", attrs).addInput(handle).addInputList(components).build();
  }

  /** QueueIsClosed. */
  public Output queueIsClosed(Output handle) {
    return start("QueueIsClosed").addInput(handle).build().output(0);
  }

  /** QueueIsClosedV2. */
  public Output queueIsClosedV2(Output handle) {
    return start("QueueIsClosedV2").addInput(handle).build().output(0);
  }

  /** QueueSize. */
  public Output queueSize(Output handle) {
    return start("QueueSize").addInput(handle).build().output(0);
  }

  /** QueueSizeV2. */
  public Output queueSizeV2(Output handle) {
    return start("QueueSizeV2").addInput(handle).build().output(0);
  }

  /** RFFT. Attrs: tcomplex. */
  public Output rfft(Output input, Output fftLength, Attr... attrs) {
    return start("RFFT", attrs).addInput(input).addInput(fftLength).build().output(0);
  }

  /** RFFT2D. Attrs: tcomplex. */
  public Output rfft2D(Output input, Output fftLength, Attr... attrs) {
    return start("RFFT2D", attrs).addInput(input).addInput(fftLength).build().output(0);
  }

  /** RFFT3D. Attrs: tcomplex. */
  public Output rfft3D(Output input, Output fftLength, Attr... attrs) {
    return start("RFFT3D", attrs).addInput(input).addInput(fftLength).build().output(0);
  }

  /** RGBToHSV. */
  public Output rgbToHSV(Output images) {
    return start("RGBToHSV").addInput(images).build().output(0);
  }

  /** RaggedBincount. Attrs: binaryOutput. */
  public Output raggedBincount(Output splits, Output values, Output size, Output weights, Attr... attrs) {
    return start("RaggedBincount", attrs).addInput(splits).addInput(values).addInput(size).addInput(weights).build().output(0);
  }

  /** RaggedCountSparseOutput. Outputs: output_indices, output_values, output_dense_shape. Attrs: minlength, maxlength. */
  public Operation raggedCountSparseOutput(Output splits, Output values, Output weights, boolean binaryOutput, Attr... attrs) {
    return start("RaggedCountSparseOutput", attrs).addInput(splits).addInput(values).addInput(weights).setAttr("binary_output", binaryOutput).build();
  }

  /** RaggedCross. Outputs: output_values, output_row_splits. */
  public Operation raggedCross(List<Output> raggedValues, List<Output> raggedRowSplits, List<Output> sparseIndices, List<Output> sparseValues, List<Output> sparseShape, List<Output> denseInputs, String inputOrder, boolean hashedOutput, long numBuckets, long hashKey, DataType outValuesType, DataType outRowSplitsType) {
    return start("RaggedCross").addInputList(raggedValues).addInputList(raggedRowSplits).addInputList(sparseIndices).addInputList(sparseValues).addInputList(sparseShape).addInputList(denseInputs).setAttr("input_order", inputOrder).setAttr("hashed_output", hashedOutput).setAttr("num_buckets", numBuckets).setAttr("hash_key", hashKey).setAttr("out_values_type", outValuesType).setAttr("out_row_splits_type", outRowSplitsType).build();
  }

  /** RaggedFillEmptyRows. Outputs: output_value_rowids, output_values, empty_row_indicator, reverse_index_map. */
  public Operation raggedFillEmptyRows(Output valueRowids, Output values, Output nrows, Output defaultValue) {
    return start("RaggedFillEmptyRows").addInput(valueRowids).addInput(values).addInput(nrows).addInput(defaultValue).build();
  }

  /** RaggedFillEmptyRowsGrad. Outputs: d_values, d_default_value. */
  public Operation raggedFillEmptyRowsGrad(Output reverseIndexMap, Output gradValues) {
    return start("RaggedFillEmptyRowsGrad").addInput(reverseIndexMap).addInput(gradValues).build();
  }

  /** RaggedGather. Outputs: output_nested_splits, output_dense_values. */
  public Operation raggedGather(List<Output> paramsNestedSplits, Output paramsDenseValues, Output indices, long outputraggedrank) {
    return start("RaggedGather").addInputList(paramsNestedSplits).addInput(paramsDenseValues).addInput(indices).setAttr("OUTPUT_RAGGED_RANK", outputraggedrank).build();
  }

  /** RaggedRange. Outputs: rt_nested_splits, rt_dense_values. Attrs: tsplits. */
  public Operation raggedRange(Output starts, Output limits, Output deltas, Attr... attrs) {
    return start("RaggedRange", attrs).addInput(starts).addInput(limits).addInput(deltas).build();
  }

  /** RaggedTensorFromVariant. Outputs: output_nested_splits, output_dense_values. Attrs: tsplits. */
  public Operation raggedTensorFromVariant(Output encodedRagged, long inputRaggedRank, long outputRaggedRank, DataType tvalues, Attr... attrs) {
    return start("RaggedTensorFromVariant", attrs).addInput(encodedRagged).setAttr("input_ragged_rank", inputRaggedRank).setAttr("output_ragged_rank", outputRaggedRank).setAttr("Tvalues", tvalues).build();
  }

  /** RaggedTensorToSparse. Outputs: sparse_indices, sparse_values, sparse_dense_shape. */
  public Operation raggedTensorToSparse(List<Output> rtNestedSplits, Output rtDenseValues) {
    return start("RaggedTensorToSparse").addInputList(rtNestedSplits).addInput(rtDenseValues).build();
  }

  /** RaggedTensorToTensor. */
  public Output raggedTensorToTensor(Output shape, Output values, Output defaultValue, List<Output> rowPartitionTensors, String[] rowPartitionTypes) {
    return start("RaggedTensorToTensor").addInput(shape).addInput(values).addInput(defaultValue).addInputList(rowPartitionTensors).setAttr("row_partition_types", rowPartitionTypes).build().output(0);
  }

  /** RaggedTensorToVariant. */
  public Output raggedTensorToVariant(List<Output> rtNestedSplits, Output rtDenseValues, boolean batchedInput) {
    return start("RaggedTensorToVariant").addInputList(rtNestedSplits).addInput(rtDenseValues).setAttr("batched_input", batchedInput).build().output(0);
  }

  /** RaggedTensorToVariantGradient. */
  public Output raggedTensorToVariantGradient(Output encodedRaggedGrad, Output rowSplits, Output denseValuesShape, DataType tvalues) {
    return start("RaggedTensorToVariantGradient").addInput(encodedRaggedGrad).addInput(rowSplits).addInput(denseValuesShape).setAttr("Tvalues", tvalues).build().output(0);
  }

  /** RandomDataset. Attrs: metadata. */
  public Output randomDataset(Output seed, Output seed2, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("RandomDataset", attrs).addInput(seed).addInput(seed2).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** RandomDatasetV2. Attrs: rerandomizeEachIteration, metadata. */
  public Output randomDatasetV2(Output seed, Output seed2, Output seedGenerator, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("RandomDatasetV2", attrs).addInput(seed).addInput(seed2).addInput(seedGenerator).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** RandomGamma. Attrs: seed, seed2. */
  public Output randomGamma(Output shape, Output alpha, Attr... attrs) {
    return start("RandomGamma", attrs).addInput(shape).addInput(alpha).build().output(0);
  }

  /** RandomGammaGrad. */
  public Output randomGammaGrad(Output alpha, Output sample) {
    return start("RandomGammaGrad").addInput(alpha).addInput(sample).build().output(0);
  }

  /** RandomPoisson. Attrs: seed, seed2. */
  public Output randomPoisson(Output shape, Output rate, Attr... attrs) {
    return start("RandomPoisson", attrs).addInput(shape).addInput(rate).build().output(0);
  }

  /** RandomPoissonV2. Attrs: seed, seed2, dtype. */
  public Output randomPoissonV2(Output shape, Output rate, Attr... attrs) {
    return start("RandomPoissonV2", attrs).addInput(shape).addInput(rate).build().output(0);
  }

  /** RandomShuffle. Attrs: seed, seed2. */
  public Output randomShuffle(Output value, Attr... attrs) {
    return start("RandomShuffle", attrs).addInput(value).build().output(0);
  }

  /** RandomShuffleQueue. Attrs: shapes, capacity, minAfterDequeue, seed, seed2, container, sharedName. */
  public Output randomShuffleQueue(DataType[] componentTypes, Attr... attrs) {
    return start("RandomShuffleQueue", attrs).setAttr("component_types", componentTypes).build().output(0);
  }

  /** RandomShuffleQueueV2. Attrs: shapes, capacity, minAfterDequeue, seed, seed2, container, sharedName. */
  public Output randomShuffleQueueV2(DataType[] componentTypes, Attr... attrs) {
    return start("RandomShuffleQueueV2", attrs).setAttr("component_types", componentTypes).build().output(0);
  }

  /** RandomStandardNormal. Attrs: seed, seed2. */
  public Output randomStandardNormal(Output shape, DataType dtype, Attr... attrs) {
    return start("RandomStandardNormal", attrs).addInput(shape).setAttr("dtype", dtype).build().output(0);
  }

  /** RandomUniform. Attrs: seed, seed2. */
  public Output randomUniform(Output shape, DataType dtype, Attr... attrs) {
    return start("RandomUniform", attrs).addInput(shape).setAttr("dtype", dtype).build().output(0);
  }

  /** RandomUniformInt. Attrs: seed, seed2. */
  public Output randomUniformInt(Output shape, Output minval, Output maxval, Attr... attrs) {
    return start("RandomUniformInt", attrs).addInput(shape).addInput(minval).addInput(maxval).build().output(0);
  }

  /** Range. */
  public Output range(Output start, Output limit, Output delta) {
    return start("Range").addInput(start).addInput(limit).addInput(delta).build().output(0);
  }

  /** RangeDataset. Attrs: metadata, replicateOnSplit. */
  public Output rangeDataset(Output start, Output stop, Output step, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("RangeDataset", attrs).addInput(start).addInput(stop).addInput(step).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Rank. */
  public Output rank(Output input) {
    return start("Rank").addInput(input).build().output(0);
  }

  /** ReadFile. */
  public Output readFile(Output filename) {
    return start("ReadFile").addInput(filename).build().output(0);
  }

  /** ReadVariableOp. */
  public Output readVariableOp(Output resource, DataType dtype) {
    return start("ReadVariableOp").addInput(resource).setAttr("dtype", dtype).build().output(0);
  }

  /** ReaderNumRecordsProduced. */
  public Output readerNumRecordsProduced(Output readerHandle) {
    return start("ReaderNumRecordsProduced").addInput(readerHandle).build().output(0);
  }

  /** ReaderNumRecordsProducedV2. */
  public Output readerNumRecordsProducedV2(Output readerHandle) {
    return start("ReaderNumRecordsProducedV2").addInput(readerHandle).build().output(0);
  }

  /** ReaderNumWorkUnitsCompleted. */
  public Output readerNumWorkUnitsCompleted(Output readerHandle) {
    return start("ReaderNumWorkUnitsCompleted").addInput(readerHandle).build().output(0);
  }

  /** ReaderNumWorkUnitsCompletedV2. */
  public Output readerNumWorkUnitsCompletedV2(Output readerHandle) {
    return start("ReaderNumWorkUnitsCompletedV2").addInput(readerHandle).build().output(0);
  }

  /** ReaderRead. Outputs: key, value. */
  public Operation readerRead(Output readerHandle, Output queueHandle) {
    return start("ReaderRead").addInput(readerHandle).addInput(queueHandle).build();
  }

  /** ReaderReadUpTo. Outputs: keys, values. */
  public Operation readerReadUpTo(Output readerHandle, Output queueHandle, Output numRecords) {
    return start("ReaderReadUpTo").addInput(readerHandle).addInput(queueHandle).addInput(numRecords).build();
  }

  /** ReaderReadUpToV2. Outputs: keys, values. */
  public Operation readerReadUpToV2(Output readerHandle, Output queueHandle, Output numRecords) {
    return start("ReaderReadUpToV2").addInput(readerHandle).addInput(queueHandle).addInput(numRecords).build();
  }

  /** ReaderReadV2. Outputs: key, value. */
  public Operation readerReadV2(Output readerHandle, Output queueHandle) {
    return start("ReaderReadV2").addInput(readerHandle).addInput(queueHandle).build();
  }

  /** ReaderReset. Outputs: none. */
  public Operation readerReset(Output readerHandle) {
    return start("ReaderReset").addInput(readerHandle).build();
  }

  /** ReaderResetV2. Outputs: none. */
  public Operation readerResetV2(Output readerHandle) {
    return start("ReaderResetV2").addInput(readerHandle).build();
  }

  /** ReaderRestoreState. Outputs: none. */
  public Operation readerRestoreState(Output readerHandle, Output state) {
    return start("ReaderRestoreState").addInput(readerHandle).addInput(state).build();
  }

  /** ReaderRestoreStateV2. Outputs: none. */
  public Operation readerRestoreStateV2(Output readerHandle, Output state) {
    return start("ReaderRestoreStateV2").addInput(readerHandle).addInput(state).build();
  }

  /** ReaderSerializeState. */
  public Output readerSerializeState(Output readerHandle) {
    return start("ReaderSerializeState").addInput(readerHandle).build().output(0);
  }

  /** ReaderSerializeStateV2. */
  public Output readerSerializeStateV2(Output readerHandle) {
    return start("ReaderSerializeStateV2").addInput(readerHandle).build().output(0);
  }

  /** Real. Attrs: tout. */
  public Output real(Output input, Attr... attrs) {
    return start("Real", attrs).addInput(input).build().output(0);
  }

  /** RealDiv. */
  public Output realDiv(Output x, Output y) {
    return start("RealDiv").addInput(x).addInput(y).build().output(0);
  }

  /** RebatchDataset. Attrs: useFallback. */
  public Output rebatchDataset(Output inputDataset, Output numReplicas, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("RebatchDataset", attrs).addInput(inputDataset).addInput(numReplicas).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** RebatchDatasetV2. */
  public Output rebatchDatasetV2(Output inputDataset, Output batchSizes, Output dropRemainder, DataType[] outputTypes, Shape[] outputShapes) {
    return start("RebatchDatasetV2").addInput(inputDataset).addInput(batchSizes).addInput(dropRemainder).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Reciprocal. */
  public Output reciprocal(Output x) {
    return start("Reciprocal").addInput(x).build().output(0);
  }

  /** ReciprocalGrad. */
  public Output reciprocalGrad(Output y, Output dy) {
    return start("ReciprocalGrad").addInput(y).addInput(dy).build().output(0);
  }

  /** ReduceDataset. Attrs: useInterOpParallelism, metadata. */
  public List<Output> reduceDataset(Output inputDataset, List<Output> initialState, List<Output> otherArguments, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ReduceDataset", attrs).addInput(inputDataset).addInputList(initialState).addInputList(otherArguments).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().outputs();
  }

  /** ReduceJoin. Attrs: keepDims, separator. */
  public Output reduceJoin(Output inputs, Output reductionIndices, Attr... attrs) {
    return start("ReduceJoin", attrs).addInput(inputs).addInput(reductionIndices).build().output(0);
  }

  /** RefEnter. Attrs: isConstant, parallelIterations. */
  public Output refEnter(Output data, String frameName, Attr... attrs) {
    return start("RefEnter", attrs).addInput(data).setAttr("frame_name", frameName).build().output(0);
  }

  /** RefExit. */
  public Output refExit(Output data) {
    return start("RefExit").addInput(data).build().output(0);
  }

  /** RefIdentity. */
  public Output refIdentity(Output input) {
    return start("RefIdentity").addInput(input).build().output(0);
  }

  /** RefMerge. Outputs: output, value_index. */
  public Operation refMerge(List<Output> inputs) {
    return start("RefMerge").addInputList(inputs).build();
  }

  /** RefNextIteration. */
  public Output refNextIteration(Output data) {
    return start("RefNextIteration").addInput(data).build().output(0);
  }

  /** RefSelect. */
  public Output refSelect(Output index, List<Output> inputs) {
    return start("RefSelect").addInput(index).addInputList(inputs).build().output(0);
  }

  /** RefSwitch. Outputs: output_false, output_true. */
  public Operation refSwitch(Output data, Output pred) {
    return start("RefSwitch").addInput(data).addInput(pred).build();
  }

  /** RegexFullMatch. */
  public Output regexFullMatch(Output input, Output pattern) {
    return start("RegexFullMatch").addInput(input).addInput(pattern).build().output(0);
  }

  /** RegexReplace. Attrs: replaceGlobal. */
  public Output regexReplace(Output input, Output pattern, Output rewrite, Attr... attrs) {
    return start("RegexReplace", attrs).addInput(input).addInput(pattern).addInput(rewrite).build().output(0);
  }

  /** Relu. */
  public Output relu(Output features) {
    return start("Relu").addInput(features).build().output(0);
  }

  /** Relu6. */
  public Output relu6(Output features) {
    return start("Relu6").addInput(features).build().output(0);
  }

  /** Relu6Grad. */
  public Output relu6Grad(Output gradients, Output features) {
    return start("Relu6Grad").addInput(gradients).addInput(features).build().output(0);
  }

  /** ReluGrad. */
  public Output reluGrad(Output gradients, Output features) {
    return start("ReluGrad").addInput(gradients).addInput(features).build().output(0);
  }

  /** RemoteCall. */
  public List<Output> remoteCall(Output target, List<Output> args, DataType[] tout, FunctionRef f) {
    return start("RemoteCall").addInput(target).addInputList(args).setAttr("Tout", tout).setAttr("f", f).build().outputs();
  }

  /** RepeatDataset. Attrs: metadata. */
  public Output repeatDataset(Output inputDataset, Output count, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("RepeatDataset", attrs).addInput(inputDataset).addInput(count).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Reshape. */
  public Output reshape(Output tensor, Output shape) {
    return start("Reshape").addInput(tensor).addInput(shape).build().output(0);
  }

  /** ResizeArea. Attrs: alignCorners. */
  public Output resizeArea(Output images, Output size, Attr... attrs) {
    return start("ResizeArea", attrs).addInput(images).addInput(size).build().output(0);
  }

  /** ResizeBicubic. Attrs: alignCorners, halfPixelCenters. */
  public Output resizeBicubic(Output images, Output size, Attr... attrs) {
    return start("ResizeBicubic", attrs).addInput(images).addInput(size).build().output(0);
  }

  /** ResizeBicubicGrad. Attrs: alignCorners, halfPixelCenters. */
  public Output resizeBicubicGrad(Output grads, Output originalImage, Attr... attrs) {
    return start("ResizeBicubicGrad", attrs).addInput(grads).addInput(originalImage).build().output(0);
  }

  /** ResizeBilinear. Attrs: alignCorners, halfPixelCenters. */
  public Output resizeBilinear(Output images, Output size, Attr... attrs) {
    return start("ResizeBilinear", attrs).addInput(images).addInput(size).build().output(0);
  }

  /** ResizeBilinearGrad. Attrs: alignCorners, halfPixelCenters. */
  public Output resizeBilinearGrad(Output grads, Output originalImage, Attr... attrs) {
    return start("ResizeBilinearGrad", attrs).addInput(grads).addInput(originalImage).build().output(0);
  }

  /** ResizeNearestNeighbor. Attrs: alignCorners, halfPixelCenters. */
  public Output resizeNearestNeighbor(Output images, Output size, Attr... attrs) {
    return start("ResizeNearestNeighbor", attrs).addInput(images).addInput(size).build().output(0);
  }

  /** ResizeNearestNeighborGrad. Attrs: alignCorners, halfPixelCenters. */
  public Output resizeNearestNeighborGrad(Output grads, Output size, Attr... attrs) {
    return start("ResizeNearestNeighborGrad", attrs).addInput(grads).addInput(size).build().output(0);
  }

  /** ResourceAccumulatorApplyGradient. Outputs: none. */
  public Operation resourceAccumulatorApplyGradient(Output handle, Output localStep, Output gradient) {
    return start("ResourceAccumulatorApplyGradient").addInput(handle).addInput(localStep).addInput(gradient).build();
  }

  /** ResourceAccumulatorNumAccumulated. */
  public Output resourceAccumulatorNumAccumulated(Output handle) {
    return start("ResourceAccumulatorNumAccumulated").addInput(handle).build().output(0);
  }

  /** ResourceAccumulatorSetGlobalStep. Outputs: none. */
  public Operation resourceAccumulatorSetGlobalStep(Output handle, Output newGlobalStep) {
    return start("ResourceAccumulatorSetGlobalStep").addInput(handle).addInput(newGlobalStep).build();
  }

  /** ResourceAccumulatorTakeGradient. */
  public Output resourceAccumulatorTakeGradient(Output handle, Output numRequired, DataType dtype) {
    return start("ResourceAccumulatorTakeGradient").addInput(handle).addInput(numRequired).setAttr("dtype", dtype).build().output(0);
  }

  /** ResourceApplyAdaMax. Outputs: none. Attrs: useLocking. */
  public Operation resourceApplyAdaMax(Output var, Output m, Output v, Output beta1Power, Output lr, Output beta1, Output beta2, Output epsilon, Output grad, Attr... attrs) {
    return start("ResourceApplyAdaMax", attrs).addInput(var).addInput(m).addInput(v).addInput(beta1Power).addInput(lr).addInput(beta1).addInput(beta2).addInput(epsilon).addInput(grad).build();
  }

  /** ResourceApplyAdadelta. Outputs: none. Attrs: useLocking. */
  public Operation resourceApplyAdadelta(Output var, Output accum, Output accumUpdate, Output lr, Output rho, Output epsilon, Output grad, Attr... attrs) {
    return start("ResourceApplyAdadelta", attrs).addInput(var).addInput(accum).addInput(accumUpdate).addInput(lr).addInput(rho).addInput(epsilon).addInput(grad).build();
  }

  /** ResourceApplyAdagrad. Outputs: none. Attrs: useLocking, updateSlots. */
  public Operation resourceApplyAdagrad(Output var, Output accum, Output lr, Output grad, Attr... attrs) {
    return start("ResourceApplyAdagrad", attrs).addInput(var).addInput(accum).addInput(lr).addInput(grad).build();
  }

  /** ResourceApplyAdagradDA. Outputs: none. Attrs: useLocking. */
  public Operation resourceApplyAdagradDA(Output var, Output gradientAccumulator, Output gradientSquaredAccumulator, Output grad, Output lr, Output l1, Output l2, Output globalStep, Attr... attrs) {
    return start("ResourceApplyAdagradDA", attrs).addInput(var).addInput(gradientAccumulator).addInput(gradientSquaredAccumulator).addInput(grad).addInput(lr).addInput(l1).addInput(l2).addInput(globalStep).build();
  }

  /** ResourceApplyAdagradV2. Outputs: none. Attrs: useLocking, updateSlots. */
  public Operation resourceApplyAdagradV2(Output var, Output accum, Output lr, Output epsilon, Output grad, Attr... attrs) {
    return start("ResourceApplyAdagradV2", attrs).addInput(var).addInput(accum).addInput(lr).addInput(epsilon).addInput(grad).build();
  }

  /** ResourceApplyAdam. Outputs: none. Attrs: useLocking, useNesterov. */
  public Operation resourceApplyAdam(Output var, Output m, Output v, Output beta1Power, Output beta2Power, Output lr, Output beta1, Output beta2, Output epsilon, Output grad, Attr... attrs) {
    return start("ResourceApplyAdam", attrs).addInput(var).addInput(m).addInput(v).addInput(beta1Power).addInput(beta2Power).addInput(lr).addInput(beta1).addInput(beta2).addInput(epsilon).addInput(grad).build();
  }

  /** ResourceApplyAdamWithAmsgrad. Outputs: none. Attrs: useLocking. */
  public Operation resourceApplyAdamWithAmsgrad(Output var, Output m, Output v, Output vhat, Output beta1Power, Output beta2Power, Output lr, Output beta1, Output beta2, Output epsilon, Output grad, Attr... attrs) {
    return start("ResourceApplyAdamWithAmsgrad", attrs).addInput(var).addInput(m).addInput(v).addInput(vhat).addInput(beta1Power).addInput(beta2Power).addInput(lr).addInput(beta1).addInput(beta2).addInput(epsilon).addInput(grad).build();
  }

  /** ResourceApplyAddSign. Outputs: none. Attrs: useLocking. */
  public Operation resourceApplyAddSign(Output var, Output m, Output lr, Output alpha, Output signDecay, Output beta, Output grad, Attr... attrs) {
    return start("ResourceApplyAddSign", attrs).addInput(var).addInput(m).addInput(lr).addInput(alpha).addInput(signDecay).addInput(beta).addInput(grad).build();
  }

  /** ResourceApplyCenteredRMSProp. Outputs: none. Attrs: useLocking. */
  public Operation resourceApplyCenteredRMSProp(Output var, Output mg, Output ms, Output mom, Output lr, Output rho, Output momentum, Output epsilon, Output grad, Attr... attrs) {
    return start("ResourceApplyCenteredRMSProp", attrs).addInput(var).addInput(mg).addInput(ms).addInput(mom).addInput(lr).addInput(rho).addInput(momentum).addInput(epsilon).addInput(grad).build();
  }

  /** ResourceApplyFtrl. Outputs: none. Attrs: useLocking, multiplyLinearByLr. */
  public Operation resourceApplyFtrl(Output var, Output accum, Output linear, Output grad, Output lr, Output l1, Output l2, Output lrPower, Attr... attrs) {
    return start("ResourceApplyFtrl", attrs).addInput(var).addInput(accum).addInput(linear).addInput(grad).addInput(lr).addInput(l1).addInput(l2).addInput(lrPower).build();
  }

  /** ResourceApplyFtrlV2. Outputs: none. Attrs: useLocking, multiplyLinearByLr. */
  public Operation resourceApplyFtrlV2(Output var, Output accum, Output linear, Output grad, Output lr, Output l1, Output l2, Output l2Shrinkage, Output lrPower, Attr... attrs) {
    return start("ResourceApplyFtrlV2", attrs).addInput(var).addInput(accum).addInput(linear).addInput(grad).addInput(lr).addInput(l1).addInput(l2).addInput(l2Shrinkage).addInput(lrPower).build();
  }

  /** ResourceApplyGradientDescent. Outputs: none. Attrs: useLocking. */
  public Operation resourceApplyGradientDescent(Output var, Output alpha, Output delta, Attr... attrs) {
    return start("ResourceApplyGradientDescent", attrs).addInput(var).addInput(alpha).addInput(delta).build();
  }

  /** ResourceApplyKerasMomentum. Outputs: none. Attrs: useLocking, useNesterov. */
  public Operation resourceApplyKerasMomentum(Output var, Output accum, Output lr, Output grad, Output momentum, Attr... attrs) {
    return start("ResourceApplyKerasMomentum", attrs).addInput(var).addInput(accum).addInput(lr).addInput(grad).addInput(momentum).build();
  }

  /** ResourceApplyMomentum. Outputs: none. Attrs: useLocking, useNesterov. */
  public Operation resourceApplyMomentum(Output var, Output accum, Output lr, Output grad, Output momentum, Attr... attrs) {
    return start("ResourceApplyMomentum", attrs).addInput(var).addInput(accum).addInput(lr).addInput(grad).addInput(momentum).build();
  }

  /** ResourceApplyPowerSign. Outputs: none. Attrs: useLocking. */
  public Operation resourceApplyPowerSign(Output var, Output m, Output lr, Output logbase, Output signDecay, Output beta, Output grad, Attr... attrs) {
    return start("ResourceApplyPowerSign", attrs).addInput(var).addInput(m).addInput(lr).addInput(logbase).addInput(signDecay).addInput(beta).addInput(grad).build();
  }

  /** ResourceApplyProximalAdagrad. Outputs: none. Attrs: useLocking. */
  public Operation resourceApplyProximalAdagrad(Output var, Output accum, Output lr, Output l1, Output l2, Output grad, Attr... attrs) {
    return start("ResourceApplyProximalAdagrad", attrs).addInput(var).addInput(accum).addInput(lr).addInput(l1).addInput(l2).addInput(grad).build();
  }

  /** ResourceApplyProximalGradientDescent. Outputs: none. Attrs: useLocking. */
  public Operation resourceApplyProximalGradientDescent(Output var, Output alpha, Output l1, Output l2, Output delta, Attr... attrs) {
    return start("ResourceApplyProximalGradientDescent", attrs).addInput(var).addInput(alpha).addInput(l1).addInput(l2).addInput(delta).build();
  }

  /** ResourceApplyRMSProp. Outputs: none. Attrs: useLocking. */
  public Operation resourceApplyRMSProp(Output var, Output ms, Output mom, Output lr, Output rho, Output momentum, Output epsilon, Output grad, Attr... attrs) {
    return start("ResourceApplyRMSProp", attrs).addInput(var).addInput(ms).addInput(mom).addInput(lr).addInput(rho).addInput(momentum).addInput(epsilon).addInput(grad).build();
  }

  /** ResourceConditionalAccumulator. Attrs: container, sharedName, reductionType. */
  public Output resourceConditionalAccumulator(DataType dtype, Shape shape, Attr... attrs) {
    return start("ResourceConditionalAccumulator", attrs).setAttr("dtype", dtype).setAttr("shape", shape).build().output(0);
  }

  /** ResourceCountUpTo. */
  public Output resourceCountUpTo(Output resource, long limit, DataType t) {
    return start("ResourceCountUpTo").addInput(resource).setAttr("limit", limit).setAttr("T", t).build().output(0);
  }

  /** ResourceGather. Attrs: batchDims, validateIndices. */
  public Output resourceGather(Output resource, Output indices, DataType dtype, Attr... attrs) {
    return start("ResourceGather", attrs).addInput(resource).addInput(indices).setAttr("dtype", dtype).build().output(0);
  }

  /** ResourceGatherNd. */
  public Output resourceGatherNd(Output resource, Output indices, DataType dtype) {
    return start("ResourceGatherNd").addInput(resource).addInput(indices).setAttr("dtype", dtype).build().output(0);
  }

  /** ResourceScatterAdd. Outputs: none. */
  public Operation resourceScatterAdd(Output resource, Output indices, Output updates) {
    return start("ResourceScatterAdd").addInput(resource).addInput(indices).addInput(updates).build();
  }

  /** ResourceScatterDiv. Outputs: none. */
  public Operation resourceScatterDiv(Output resource, Output indices, Output updates) {
    return start("ResourceScatterDiv").addInput(resource).addInput(indices).addInput(updates).build();
  }

  /** ResourceScatterMax. Outputs: none. */
  public Operation resourceScatterMax(Output resource, Output indices, Output updates) {
    return start("ResourceScatterMax").addInput(resource).addInput(indices).addInput(updates).build();
  }

  /** ResourceScatterMin. Outputs: none. */
  public Operation resourceScatterMin(Output resource, Output indices, Output updates) {
    return start("ResourceScatterMin").addInput(resource).addInput(indices).addInput(updates).build();
  }

  /** ResourceScatterMul. Outputs: none. */
  public Operation resourceScatterMul(Output resource, Output indices, Output updates) {
    return start("ResourceScatterMul").addInput(resource).addInput(indices).addInput(updates).build();
  }

  /** ResourceScatterNdAdd. Outputs: none. Attrs: useLocking, badIndicesPolicy. */
  public Operation resourceScatterNdAdd(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ResourceScatterNdAdd", attrs).addInput(ref).addInput(indices).addInput(updates).build();
  }

  /** ResourceScatterNdMax. Outputs: none. Attrs: useLocking, badIndicesPolicy. */
  public Operation resourceScatterNdMax(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ResourceScatterNdMax", attrs).addInput(ref).addInput(indices).addInput(updates).build();
  }

  /** ResourceScatterNdMin. Outputs: none. Attrs: useLocking, badIndicesPolicy. */
  public Operation resourceScatterNdMin(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ResourceScatterNdMin", attrs).addInput(ref).addInput(indices).addInput(updates).build();
  }

  /** ResourceScatterNdSub. Outputs: none. Attrs: useLocking, badIndicesPolicy. */
  public Operation resourceScatterNdSub(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ResourceScatterNdSub", attrs).addInput(ref).addInput(indices).addInput(updates).build();
  }

  /** ResourceScatterNdUpdate. Outputs: none. Attrs: useLocking, badIndicesPolicy. */
  public Operation resourceScatterNdUpdate(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ResourceScatterNdUpdate", attrs).addInput(ref).addInput(indices).addInput(updates).build();
  }

  /** ResourceScatterSub. Outputs: none. */
  public Operation resourceScatterSub(Output resource, Output indices, Output updates) {
    return start("ResourceScatterSub").addInput(resource).addInput(indices).addInput(updates).build();
  }

  /** ResourceScatterUpdate. Outputs: none. */
  public Operation resourceScatterUpdate(Output resource, Output indices, Output updates) {
    return start("ResourceScatterUpdate").addInput(resource).addInput(indices).addInput(updates).build();
  }

  /** ResourceSparseApplyAdadelta. Outputs: none. Attrs: useLocking. */
  public Operation resourceSparseApplyAdadelta(Output var, Output accum, Output accumUpdate, Output lr, Output rho, Output epsilon, Output grad, Output indices, Attr... attrs) {
    return start("ResourceSparseApplyAdadelta", attrs).addInput(var).addInput(accum).addInput(accumUpdate).addInput(lr).addInput(rho).addInput(epsilon).addInput(grad).addInput(indices).build();
  }

  /** ResourceSparseApplyAdagrad. Outputs: none. Attrs: useLocking, updateSlots. */
  public Operation resourceSparseApplyAdagrad(Output var, Output accum, Output lr, Output grad, Output indices, Attr... attrs) {
    return start("ResourceSparseApplyAdagrad", attrs).addInput(var).addInput(accum).addInput(lr).addInput(grad).addInput(indices).build();
  }

  /** ResourceSparseApplyAdagradDA. Outputs: none. Attrs: useLocking. */
  public Operation resourceSparseApplyAdagradDA(Output var, Output gradientAccumulator, Output gradientSquaredAccumulator, Output grad, Output indices, Output lr, Output l1, Output l2, Output globalStep, Attr... attrs) {
    return start("ResourceSparseApplyAdagradDA", attrs).addInput(var).addInput(gradientAccumulator).addInput(gradientSquaredAccumulator).addInput(grad).addInput(indices).addInput(lr).addInput(l1).addInput(l2).addInput(globalStep).build();
  }

  /** ResourceSparseApplyAdagradV2. Outputs: none. Attrs: useLocking, updateSlots. */
  public Operation resourceSparseApplyAdagradV2(Output var, Output accum, Output lr, Output epsilon, Output grad, Output indices, Attr... attrs) {
    return start("ResourceSparseApplyAdagradV2", attrs).addInput(var).addInput(accum).addInput(lr).addInput(epsilon).addInput(grad).addInput(indices).build();
  }

  /** ResourceSparseApplyCenteredRMSProp. Outputs: none. Attrs: useLocking. */
  public Operation resourceSparseApplyCenteredRMSProp(Output var, Output mg, Output ms, Output mom, Output lr, Output rho, Output momentum, Output epsilon, Output grad, Output indices, Attr... attrs) {
    return start("ResourceSparseApplyCenteredRMSProp", attrs).addInput(var).addInput(mg).addInput(ms).addInput(mom).addInput(lr).addInput(rho).addInput(momentum).addInput(epsilon).addInput(grad).addInput(indices).build();
  }

  /** ResourceSparseApplyFtrl. Outputs: none. Attrs: useLocking, multiplyLinearByLr. */
  public Operation resourceSparseApplyFtrl(Output var, Output accum, Output linear, Output grad, Output indices, Output lr, Output l1, Output l2, Output lrPower, Attr... attrs) {
    return start("ResourceSparseApplyFtrl", attrs).addInput(var).addInput(accum).addInput(linear).addInput(grad).addInput(indices).addInput(lr).addInput(l1).addInput(l2).addInput(lrPower).build();
  }

  /** ResourceSparseApplyFtrlV2. Outputs: none. Attrs: useLocking, multiplyLinearByLr. */
  public Operation resourceSparseApplyFtrlV2(Output var, Output accum, Output linear, Output grad, Output indices, Output lr, Output l1, Output l2, Output l2Shrinkage, Output lrPower, Attr... attrs) {
    return start("ResourceSparseApplyFtrlV2", attrs).addInput(var).addInput(accum).addInput(linear).addInput(grad).addInput(indices).addInput(lr).addInput(l1).addInput(l2).addInput(l2Shrinkage).addInput(lrPower).build();
  }

  /** ResourceSparseApplyKerasMomentum. Outputs: none. Attrs: useLocking, useNesterov. */
  public Operation resourceSparseApplyKerasMomentum(Output var, Output accum, Output lr, Output grad, Output indices, Output momentum, Attr... attrs) {
    return start("ResourceSparseApplyKerasMomentum", attrs).addInput(var).addInput(accum).addInput(lr).addInput(grad).addInput(indices).addInput(momentum).build();
  }

  /** ResourceSparseApplyMomentum. Outputs: none. Attrs: useLocking, useNesterov. */
  public Operation resourceSparseApplyMomentum(Output var, Output accum, Output lr, Output grad, Output indices, Output momentum, Attr... attrs) {
    return start("ResourceSparseApplyMomentum", attrs).addInput(var).addInput(accum).addInput(lr).addInput(grad).addInput(indices).addInput(momentum).build();
  }

  /** ResourceSparseApplyProximalAdagrad. Outputs: none. Attrs: useLocking. */
  public Operation resourceSparseApplyProximalAdagrad(Output var, Output accum, Output lr, Output l1, Output l2, Output grad, Output indices, Attr... attrs) {
    return start("ResourceSparseApplyProximalAdagrad", attrs).addInput(var).addInput(accum).addInput(lr).addInput(l1).addInput(l2).addInput(grad).addInput(indices).build();
  }

  /** ResourceSparseApplyProximalGradientDescent. Outputs: none. Attrs: useLocking. */
  public Operation resourceSparseApplyProximalGradientDescent(Output var, Output alpha, Output l1, Output l2, Output grad, Output indices, Attr... attrs) {
    return start("ResourceSparseApplyProximalGradientDescent", attrs).addInput(var).addInput(alpha).addInput(l1).addInput(l2).addInput(grad).addInput(indices).build();
  }

  /** ResourceSparseApplyRMSProp. Outputs: none. Attrs: useLocking. */
  public Operation resourceSparseApplyRMSProp(Output var, Output ms, Output mom, Output lr, Output rho, Output momentum, Output epsilon, Output grad, Output indices, Attr... attrs) {
    return start("ResourceSparseApplyRMSProp", attrs).addInput(var).addInput(ms).addInput(mom).addInput(lr).addInput(rho).addInput(momentum).addInput(epsilon).addInput(grad).addInput(indices).build();
  }

  /** ResourceStridedSliceAssign. Outputs: none. Attrs: beginMask, endMask, ellipsisMask, newAxisMask, shrinkAxisMask. */
  public Operation resourceStridedSliceAssign(Output ref, Output begin, Output end, Output strides, Output value, Attr... attrs) {
    return start("ResourceStridedSliceAssign", attrs).addInput(ref).addInput(begin).addInput(end).addInput(strides).addInput(value).build();
  }

  /** RestoreV2. */
  public List<Output> restoreV2(Output prefix, Output tensorNames, Output shapeAndSlices, DataType[] dtypes) {
    return start("RestoreV2").addInput(prefix).addInput(tensorNames).addInput(shapeAndSlices).setAttr("dtypes", dtypes).build().outputs();
  }

  /** Reverse. */
  public Output reverse(Output tensor, Output dims) {
    return start("Reverse").addInput(tensor).addInput(dims).build().output(0);
  }

  /** ReverseSequence. Attrs: batchDim. */
  public Output reverseSequence(Output input, Output seqLengths, long seqDim, Attr... attrs) {
    return start("ReverseSequence", attrs).addInput(input).addInput(seqLengths).setAttr("seq_dim", seqDim).build().output(0);
  }

  /** ReverseV2. */
  public Output reverseV2(Output tensor, Output axis) {
    return start("ReverseV2").addInput(tensor).addInput(axis).build().output(0);
  }

  /** RewriteDataset. */
  public Output rewriteDataset(Output inputDataset, Output rewriteName, DataType[] outputTypes, Shape[] outputShapes) {
    return start("RewriteDataset").addInput(inputDataset).addInput(rewriteName).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** RightShift. */
  public Output rightShift(Output x, Output y) {
    return start("RightShift").addInput(x).addInput(y).build().output(0);
  }

  /** Rint. */
  public Output rint(Output x) {
    return start("Rint").addInput(x).build().output(0);
  }

  /** RngReadAndSkip. */
  public Output rngReadAndSkip(Output resource, Output alg, Output delta) {
    return start("RngReadAndSkip").addInput(resource).addInput(alg).addInput(delta).build().output(0);
  }

  /** RngSkip. Outputs: none. */
  public Operation rngSkip(Output resource, Output algorithm, Output delta) {
    return start("RngSkip").addInput(resource).addInput(algorithm).addInput(delta).build();
  }

  /** Roll. */
  public Output roll(Output input, Output shift, Output axis) {
    return start("Roll").addInput(input).addInput(shift).addInput(axis).build().output(0);
  }

  /** Round. */
  public Output round(Output x) {
    return start("Round").addInput(x).build().output(0);
  }

  /** Rsqrt. */
  public Output rsqrt(Output x) {
    return start("Rsqrt").addInput(x).build().output(0);
  }

  /** RsqrtGrad. */
  public Output rsqrtGrad(Output y, Output dy) {
    return start("RsqrtGrad").addInput(y).addInput(dy).build().output(0);
  }

  /** SampleDistortedBoundingBox. Outputs: begin, size, bboxes. Attrs: seed, seed2, minObjectCovered, aspectRatioRange, areaRange, maxAttempts, useImageIfNoBoundingBoxes. */
  public Operation sampleDistortedBoundingBox(Output imageSize, Output boundingBoxes, Attr... attrs) {
    return start("SampleDistortedBoundingBox", attrs).addInput(imageSize).addInput(boundingBoxes).build();
  }

  /** SampleDistortedBoundingBoxV2. Outputs: begin, size, bboxes. Attrs: seed, seed2, aspectRatioRange, areaRange, maxAttempts, useImageIfNoBoundingBoxes. */
  public Operation sampleDistortedBoundingBoxV2(Output imageSize, Output boundingBoxes, Output minObjectCovered, Attr... attrs) {
    return start("SampleDistortedBoundingBoxV2", attrs).addInput(imageSize).addInput(boundingBoxes).addInput(minObjectCovered).build();
  }

  /** SaveV2. Outputs: none. */
  public Operation saveV2(Output prefix, Output tensorNames, Output shapeAndSlices, List<Output> tensors) {
    return start("SaveV2").addInput(prefix).addInput(tensorNames).addInput(shapeAndSlices).addInputList(tensors).build();
  }

  /** ScalarSummary. */
  public Output scalarSummary(Output tags, Output values) {
    return start("ScalarSummary").addInput(tags).addInput(values).build().output(0);
  }

  /** ScaleAndTranslate. Attrs: kernelType, antialias. */
  public Output scaleAndTranslate(Output images, Output size, Output scale, Output translation, Attr... attrs) {
    return start("ScaleAndTranslate", attrs).addInput(images).addInput(size).addInput(scale).addInput(translation).build().output(0);
  }

  /** ScaleAndTranslateGrad. Attrs: kernelType, antialias. */
  public Output scaleAndTranslateGrad(Output grads, Output originalImage, Output scale, Output translation, Attr... attrs) {
    return start("ScaleAndTranslateGrad", attrs).addInput(grads).addInput(originalImage).addInput(scale).addInput(translation).build().output(0);
  }

  /** ScanDataset. Attrs: preserveCardinality, useDefaultDevice, metadata. */
  public Output scanDataset(Output inputDataset, List<Output> initialState, List<Output> otherArguments, FunctionRef f, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ScanDataset", attrs).addInput(inputDataset).addInputList(initialState).addInputList(otherArguments).setAttr("f", f).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ScatterAdd. Attrs: useLocking. */
  public Output scatterAdd(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterAdd", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterDiv. Attrs: useLocking. */
  public Output scatterDiv(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterDiv", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterMax. Attrs: useLocking. */
  public Output scatterMax(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterMax", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterMin. Attrs: useLocking. */
  public Output scatterMin(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterMin", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterMul. Attrs: useLocking. */
  public Output scatterMul(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterMul", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterNd. Attrs: badIndicesPolicy. */
  public Output scatterNd(Output indices, Output updates, Output shape, Attr... attrs) {
    return start("ScatterNd", attrs).addInput(indices).addInput(updates).addInput(shape).build().output(0);
  }

  /** ScatterNdAdd. Attrs: useLocking, badIndicesPolicy. */
  public Output scatterNdAdd(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterNdAdd", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterNdMax. Attrs: useLocking, badIndicesPolicy. */
  public Output scatterNdMax(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterNdMax", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterNdMin. Attrs: useLocking, badIndicesPolicy. */
  public Output scatterNdMin(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterNdMin", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterNdNonAliasingAdd. Attrs: badIndicesPolicy. */
  public Output scatterNdNonAliasingAdd(Output input, Output indices, Output updates, Attr... attrs) {
    return start("ScatterNdNonAliasingAdd", attrs).addInput(input).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterNdSub. Attrs: useLocking, badIndicesPolicy. */
  public Output scatterNdSub(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterNdSub", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterNdUpdate. Attrs: useLocking, badIndicesPolicy. */
  public Output scatterNdUpdate(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterNdUpdate", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterSub. Attrs: useLocking. */
  public Output scatterSub(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterSub", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** ScatterUpdate. Attrs: useLocking. */
  public Output scatterUpdate(Output ref, Output indices, Output updates, Attr... attrs) {
    return start("ScatterUpdate", attrs).addInput(ref).addInput(indices).addInput(updates).build().output(0);
  }

  /** SegmentMax. */
  public Output segmentMax(Output data, Output segmentIds) {
    return start("SegmentMax").addInput(data).addInput(segmentIds).build().output(0);
  }

  /** SegmentMaxV2. */
  public Output segmentMaxV2(Output data, Output segmentIds, Output numSegments) {
    return start("SegmentMaxV2").addInput(data).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** SegmentMean. */
  public Output segmentMean(Output data, Output segmentIds) {
    return start("SegmentMean").addInput(data).addInput(segmentIds).build().output(0);
  }

  /** SegmentMin. */
  public Output segmentMin(Output data, Output segmentIds) {
    return start("SegmentMin").addInput(data).addInput(segmentIds).build().output(0);
  }

  /** SegmentMinV2. */
  public Output segmentMinV2(Output data, Output segmentIds, Output numSegments) {
    return start("SegmentMinV2").addInput(data).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** SegmentProd. */
  public Output segmentProd(Output data, Output segmentIds) {
    return start("SegmentProd").addInput(data).addInput(segmentIds).build().output(0);
  }

  /** SegmentProdV2. */
  public Output segmentProdV2(Output data, Output segmentIds, Output numSegments) {
    return start("SegmentProdV2").addInput(data).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** SegmentSum. */
  public Output segmentSum(Output data, Output segmentIds) {
    return start("SegmentSum").addInput(data).addInput(segmentIds).build().output(0);
  }

  /** SegmentSumV2. */
  public Output segmentSumV2(Output data, Output segmentIds, Output numSegments) {
    return start("SegmentSumV2").addInput(data).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** Select. */
  public Output select(Output condition, Output t, Output e) {
    return start("Select").addInput(condition).addInput(t).addInput(e).build().output(0);
  }

  /** SelectV2. */
  public Output selectV2(Output condition, Output t, Output e) {
    return start("SelectV2").addInput(condition).addInput(t).addInput(e).build().output(0);
  }

  /** SelfAdjointEigV2. Outputs: e, v. Attrs: computeV. */
  public Operation selfAdjointEigV2(Output input, Attr... attrs) {
    return start("SelfAdjointEigV2", attrs).addInput(input).build();
  }

  /** Selu. */
  public Output selu(Output features) {
    return start("Selu").addInput(features).build().output(0);
  }

  /** SeluGrad. */
  public Output seluGrad(Output gradients, Output outputs) {
    return start("SeluGrad").addInput(gradients).addInput(outputs).build().output(0);
  }

  /** SerializeIterator. Attrs: externalStatePolicy. */
  public Output serializeIterator(Output resourceHandle, Attr... attrs) {
    return start("SerializeIterator", attrs).addInput(resourceHandle).build().output(0);
  }

  /** SerializeManySparse. Attrs: outType. */
  public Output serializeManySparse(Output sparseIndices, Output sparseValues, Output sparseShape, Attr... attrs) {
    return start("SerializeManySparse", attrs).addInput(sparseIndices).addInput(sparseValues).addInput(sparseShape).build().output(0);
  }

  /** SerializeSparse. Attrs: outType. */
  public Output serializeSparse(Output sparseIndices, Output sparseValues, Output sparseShape, Attr... attrs) {
    return start("SerializeSparse", attrs).addInput(sparseIndices).addInput(sparseValues).addInput(sparseShape).build().output(0);
  }

  /** SerializeTensor. */
  public Output serializeTensor(Output tensor) {
    return start("SerializeTensor").addInput(tensor).build().output(0);
  }

  /** SetSize. Attrs: validateIndices. */
  public Output setSize(Output setIndices, Output setValues, Output setShape, Attr... attrs) {
    return start("SetSize", attrs).addInput(setIndices).addInput(setValues).addInput(setShape).build().output(0);
  }

  /** Shape. Attrs: outType. */
  public Output shape(Output input, Attr... attrs) {
    return start("Shape", attrs).addInput(input).build().output(0);
  }

  /** ShapeN. Attrs: outType. */
  public List<Output> shapeN(List<Output> input, Attr... attrs) {
    return start("ShapeN", attrs).addInputList(input).build().outputs();
  }

  /** ShardDataset. Attrs: requireNonEmpty, metadata. */
  public Output shardDataset(Output inputDataset, Output numShards, Output index, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ShardDataset", attrs).addInput(inputDataset).addInput(numShards).addInput(index).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ShardedFilename. */
  public Output shardedFilename(Output basename, Output shard, Output numShards) {
    return start("ShardedFilename").addInput(basename).addInput(shard).addInput(numShards).build().output(0);
  }

  /** ShardedFilespec. */
  public Output shardedFilespec(Output basename, Output numShards) {
    return start("ShardedFilespec").addInput(basename).addInput(numShards).build().output(0);
  }

  /** ShuffleAndRepeatDataset. Attrs: reshuffleEachIteration, metadata. */
  public Output shuffleAndRepeatDataset(Output inputDataset, Output bufferSize, Output seed, Output seed2, Output count, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ShuffleAndRepeatDataset", attrs).addInput(inputDataset).addInput(bufferSize).addInput(seed).addInput(seed2).addInput(count).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ShuffleAndRepeatDatasetV2. Attrs: reshuffleEachIteration, metadata. */
  public Output shuffleAndRepeatDatasetV2(Output inputDataset, Output bufferSize, Output seed, Output seed2, Output count, Output seedGenerator, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ShuffleAndRepeatDatasetV2", attrs).addInput(inputDataset).addInput(bufferSize).addInput(seed).addInput(seed2).addInput(count).addInput(seedGenerator).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ShuffleDataset. Attrs: reshuffleEachIteration, metadata. */
  public Output shuffleDataset(Output inputDataset, Output bufferSize, Output seed, Output seed2, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ShuffleDataset", attrs).addInput(inputDataset).addInput(bufferSize).addInput(seed).addInput(seed2).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ShuffleDatasetV2. Attrs: metadata. */
  public Output shuffleDatasetV2(Output inputDataset, Output bufferSize, Output seedGenerator, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ShuffleDatasetV2", attrs).addInput(inputDataset).addInput(bufferSize).addInput(seedGenerator).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** ShuffleDatasetV3. Attrs: reshuffleEachIteration, metadata. */
  public Output shuffleDatasetV3(Output inputDataset, Output bufferSize, Output seed, Output seed2, Output seedGenerator, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ShuffleDatasetV3", attrs).addInput(inputDataset).addInput(bufferSize).addInput(seed).addInput(seed2).addInput(seedGenerator).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Sigmoid. */
  public Output sigmoid(Output x) {
    return start("Sigmoid").addInput(x).build().output(0);
  }

  /** SigmoidGrad. */
  public Output sigmoidGrad(Output y, Output dy) {
    return start("SigmoidGrad").addInput(y).addInput(dy).build().output(0);
  }

  /** Sign. */
  public Output sign(Output x) {
    return start("Sign").addInput(x).build().output(0);
  }

  /** Sin. */
  public Output sin(Output x) {
    return start("Sin").addInput(x).build().output(0);
  }

  /** Sinh. */
  public Output sinh(Output x) {
    return start("Sinh").addInput(x).build().output(0);
  }

  /** Size. Attrs: outType. */
  public Output size(Output input, Attr... attrs) {
    return start("Size", attrs).addInput(input).build().output(0);
  }

  /** SkipDataset. Attrs: metadata. */
  public Output skipDataset(Output inputDataset, Output count, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("SkipDataset", attrs).addInput(inputDataset).addInput(count).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Slice. */
  public Output slice(Output input, Output begin, Output size) {
    return start("Slice").addInput(input).addInput(begin).addInput(size).build().output(0);
  }

  /** Snapshot. */
  public Output snapshot(Output input) {
    return start("Snapshot").addInput(input).build().output(0);
  }

  /** Softmax. */
  public Output softmax(Output logits) {
    return start("Softmax").addInput(logits).build().output(0);
  }

  /** SoftmaxCrossEntropyWithLogits. Outputs: loss, backprop. */
  public Operation softmaxCrossEntropyWithLogits(Output features, Output labels) {
    return start("SoftmaxCrossEntropyWithLogits").addInput(features).addInput(labels).build();
  }

  /** Softplus. */
  public Output softplus(Output features) {
    return start("Softplus").addInput(features).build().output(0);
  }

  /** SoftplusGrad. */
  public Output softplusGrad(Output gradients, Output features) {
    return start("SoftplusGrad").addInput(gradients).addInput(features).build().output(0);
  }

  /** Softsign. */
  public Output softsign(Output features) {
    return start("Softsign").addInput(features).build().output(0);
  }

  /** SoftsignGrad. */
  public Output softsignGrad(Output gradients, Output features) {
    return start("SoftsignGrad").addInput(gradients).addInput(features).build().output(0);
  }

  /** SpaceToBatch. */
  public Output spaceToBatch(Output input, Output paddings, long blockSize) {
    return start("SpaceToBatch").addInput(input).addInput(paddings).setAttr("block_size", blockSize).build().output(0);
  }

  /** SpaceToBatchND. */
  public Output spaceToBatchND(Output input, Output blockShape, Output paddings) {
    return start("SpaceToBatchND").addInput(input).addInput(blockShape).addInput(paddings).build().output(0);
  }

  /** SpaceToDepth. Attrs: dataFormat. */
  public Output spaceToDepth(Output input, long blockSize, Attr... attrs) {
    return start("SpaceToDepth", attrs).addInput(input).setAttr("block_size", blockSize).build().output(0);
  }

  /** SparseAccumulatorApplyGradient. Outputs: none. */
  public Operation sparseAccumulatorApplyGradient(Output handle, Output localStep, Output gradientIndices, Output gradientValues, Output gradientShape, boolean hasKnownShape) {
    return start("SparseAccumulatorApplyGradient").addInput(handle).addInput(localStep).addInput(gradientIndices).addInput(gradientValues).addInput(gradientShape).setAttr("has_known_shape", hasKnownShape).build();
  }

  /** SparseAccumulatorTakeGradient. Outputs: indices, values, shape. */
  public Operation sparseAccumulatorTakeGradient(Output handle, Output numRequired, DataType dtype) {
    return start("SparseAccumulatorTakeGradient").addInput(handle).addInput(numRequired).setAttr("dtype", dtype).build();
  }

  /** SparseAdd. Outputs: sum_indices, sum_values, sum_shape. */
  public Operation sparseAdd(Output aIndices, Output aValues, Output aShape, Output bIndices, Output bValues, Output bShape, Output thresh) {
    return start("SparseAdd").addInput(aIndices).addInput(aValues).addInput(aShape).addInput(bIndices).addInput(bValues).addInput(bShape).addInput(thresh).build();
  }

  /** SparseAddGrad. Outputs: a_val_grad, b_val_grad. */
  public Operation sparseAddGrad(Output backpropValGrad, Output aIndices, Output bIndices, Output sumIndices) {
    return start("SparseAddGrad").addInput(backpropValGrad).addInput(aIndices).addInput(bIndices).addInput(sumIndices).build();
  }

  /** SparseApplyAdadelta. Attrs: useLocking. */
  public Output sparseApplyAdadelta(Output var, Output accum, Output accumUpdate, Output lr, Output rho, Output epsilon, Output grad, Output indices, Attr... attrs) {
    return start("SparseApplyAdadelta", attrs).addInput(var).addInput(accum).addInput(accumUpdate).addInput(lr).addInput(rho).addInput(epsilon).addInput(grad).addInput(indices).build().output(0);
  }

  /** SparseApplyAdagrad. Attrs: useLocking, updateSlots. */
  public Output sparseApplyAdagrad(Output var, Output accum, Output lr, Output grad, Output indices, Attr... attrs) {
    return start("SparseApplyAdagrad", attrs).addInput(var).addInput(accum).addInput(lr).addInput(grad).addInput(indices).build().output(0);
  }

  /** SparseApplyAdagradDA. Attrs: useLocking. */
  public Output sparseApplyAdagradDA(Output var, Output gradientAccumulator, Output gradientSquaredAccumulator, Output grad, Output indices, Output lr, Output l1, Output l2, Output globalStep, Attr... attrs) {
    return start("SparseApplyAdagradDA", attrs).addInput(var).addInput(gradientAccumulator).addInput(gradientSquaredAccumulator).addInput(grad).addInput(indices).addInput(lr).addInput(l1).addInput(l2).addInput(globalStep).build().output(0);
  }

  /** SparseApplyAdagradV2. Attrs: useLocking, updateSlots. */
  public Output sparseApplyAdagradV2(Output var, Output accum, Output lr, Output epsilon, Output grad, Output indices, Attr... attrs) {
    return start("SparseApplyAdagradV2", attrs).addInput(var).addInput(accum).addInput(lr).addInput(epsilon).addInput(grad).addInput(indices).build().output(0);
  }

  /** SparseApplyCenteredRMSProp. Attrs: useLocking. */
  public Output sparseApplyCenteredRMSProp(Output var, Output mg, Output ms, Output mom, Output lr, Output rho, Output momentum, Output epsilon, Output grad, Output indices, Attr... attrs) {
    return start("SparseApplyCenteredRMSProp", attrs).addInput(var).addInput(mg).addInput(ms).addInput(mom).addInput(lr).addInput(rho).addInput(momentum).addInput(epsilon).addInput(grad).addInput(indices).build().output(0);
  }

  /** SparseApplyFtrl. Attrs: useLocking, multiplyLinearByLr. */
  public Output sparseApplyFtrl(Output var, Output accum, Output linear, Output grad, Output indices, Output lr, Output l1, Output l2, Output lrPower, Attr... attrs) {
    return start("SparseApplyFtrl", attrs).addInput(var).addInput(accum).addInput(linear).addInput(grad).addInput(indices).addInput(lr).addInput(l1).addInput(l2).addInput(lrPower).build().output(0);
  }

  /** SparseApplyFtrlV2. Attrs: useLocking, multiplyLinearByLr. */
  public Output sparseApplyFtrlV2(Output var, Output accum, Output linear, Output grad, Output indices, Output lr, Output l1, Output l2, Output l2Shrinkage, Output lrPower, Attr... attrs) {
    return start("SparseApplyFtrlV2", attrs).addInput(var).addInput(accum).addInput(linear).addInput(grad).addInput(indices).addInput(lr).addInput(l1).addInput(l2).addInput(l2Shrinkage).addInput(lrPower).build().output(0);
  }

  /** SparseApplyMomentum. Attrs: useLocking, useNesterov. */
  public Output sparseApplyMomentum(Output var, Output accum, Output lr, Output grad, Output indices, Output momentum, Attr... attrs) {
    return start("SparseApplyMomentum", attrs).addInput(var).addInput(accum).addInput(lr).addInput(grad).addInput(indices).addInput(momentum).build().output(0);
  }

  /** SparseApplyProximalAdagrad. Attrs: useLocking. */
  public Output sparseApplyProximalAdagrad(Output var, Output accum, Output lr, Output l1, Output l2, Output grad, Output indices, Attr... attrs) {
    return start("SparseApplyProximalAdagrad", attrs).addInput(var).addInput(accum).addInput(lr).addInput(l1).addInput(l2).addInput(grad).addInput(indices).build().output(0);
  }

  /** SparseApplyProximalGradientDescent. Attrs: useLocking. */
  public Output sparseApplyProximalGradientDescent(Output var, Output alpha, Output l1, Output l2, Output grad, Output indices, Attr... attrs) {
    return start("SparseApplyProximalGradientDescent", attrs).addInput(var).addInput(alpha).addInput(l1).addInput(l2).addInput(grad).addInput(indices).build().output(0);
  }

  /** SparseApplyRMSProp. Attrs: useLocking. */
  public Output sparseApplyRMSProp(Output var, Output ms, Output mom, Output lr, Output rho, Output momentum, Output epsilon, Output grad, Output indices, Attr... attrs) {
    return start("SparseApplyRMSProp", attrs).addInput(var).addInput(ms).addInput(mom).addInput(lr).addInput(rho).addInput(momentum).addInput(epsilon).addInput(grad).addInput(indices).build().output(0);
  }

  /** SparseBincount. Attrs: binaryOutput. */
  public Output sparseBincount(Output indices, Output values, Output denseShape, Output size, Output weights, Attr... attrs) {
    return start("SparseBincount", attrs).addInput(indices).addInput(values).addInput(denseShape).addInput(size).addInput(weights).build().output(0);
  }

  /** SparseConcat. Outputs: output_indices, output_values, output_shape. */
  public Operation sparseConcat(List<Output> indices, List<Output> values, List<Output> shapes, long concatDim) {
    return start("SparseConcat").addInputList(indices).addInputList(values).addInputList(shapes).setAttr("concat_dim", concatDim).build();
  }

  /** SparseConditionalAccumulator. Attrs: container, sharedName, reductionType. */
  public Output sparseConditionalAccumulator(DataType dtype, Shape shape, Attr... attrs) {
    return start("SparseConditionalAccumulator", attrs).setAttr("dtype", dtype).setAttr("shape", shape).build().output(0);
  }

  /** SparseCountSparseOutput. Outputs: output_indices, output_values, output_dense_shape. Attrs: minlength, maxlength. */
  public Operation sparseCountSparseOutput(Output indices, Output values, Output denseShape, Output weights, boolean binaryOutput, Attr... attrs) {
    return start("SparseCountSparseOutput", attrs).addInput(indices).addInput(values).addInput(denseShape).addInput(weights).setAttr("binary_output", binaryOutput).build();
  }

  /** SparseCross. Outputs: output_indices, output_values, output_shape. */
  public Operation sparseCross(List<Output> indices, List<Output> values, List<Output> shapes, List<Output> denseInputs, boolean hashedOutput, long numBuckets, long hashKey, DataType outType, DataType internalType) {
    return start("SparseCross").addInputList(indices).addInputList(values).addInputList(shapes).addInputList(denseInputs).setAttr("hashed_output", hashedOutput).setAttr("num_buckets", numBuckets).setAttr("hash_key", hashKey).setAttr("out_type", outType).setAttr("internal_type", internalType).build();
  }

  /** SparseCrossHashed. Outputs: output_indices, output_values, output_shape. */
  public Operation sparseCrossHashed(List<Output> indices, List<Output> values, List<Output> shapes, List<Output> denseInputs, Output numBuckets, Output strongHash, Output salt) {
    return start("SparseCrossHashed").addInputList(indices).addInputList(values).addInputList(shapes).addInputList(denseInputs).addInput(numBuckets).addInput(strongHash).addInput(salt).build();
  }

  /** SparseCrossV2. Outputs: output_indices, output_values, output_shape. */
  public Operation sparseCrossV2(List<Output> indices, List<Output> values, List<Output> shapes, List<Output> denseInputs, Output sep) {
    return start("SparseCrossV2").addInputList(indices).addInputList(values).addInputList(shapes).addInputList(denseInputs).addInput(sep).build();
  }

  /** SparseDenseCwiseAdd. */
  public Output sparseDenseCwiseAdd(Output spIndices, Output spValues, Output spShape, Output dense) {
    return start("SparseDenseCwiseAdd").addInput(spIndices).addInput(spValues).addInput(spShape).addInput(dense).build().output(0);
  }

  /** SparseDenseCwiseDiv. */
  public Output sparseDenseCwiseDiv(Output spIndices, Output spValues, Output spShape, Output dense) {
    return start("SparseDenseCwiseDiv").addInput(spIndices).addInput(spValues).addInput(spShape).addInput(dense).build().output(0);
  }

  /** SparseDenseCwiseMul. */
  public Output sparseDenseCwiseMul(Output spIndices, Output spValues, Output spShape, Output dense) {
    return start("SparseDenseCwiseMul").addInput(spIndices).addInput(spValues).addInput(spShape).addInput(dense).build().output(0);
  }

  /** SparseFillEmptyRows. Outputs: output_indices, output_values, empty_row_indicator, reverse_index_map. */
  public Operation sparseFillEmptyRows(Output indices, Output values, Output denseShape, Output defaultValue) {
    return start("SparseFillEmptyRows").addInput(indices).addInput(values).addInput(denseShape).addInput(defaultValue).build();
  }

  /** SparseFillEmptyRowsGrad. Outputs: d_values, d_default_value. */
  public Operation sparseFillEmptyRowsGrad(Output reverseIndexMap, Output gradValues) {
    return start("SparseFillEmptyRowsGrad").addInput(reverseIndexMap).addInput(gradValues).build();
  }

  /** SparseMatMul. Attrs: transposeA, transposeB, aIsSparse, bIsSparse. */
  public Output sparseMatMul(Output a, Output b, Attr... attrs) {
    return start("SparseMatMul", attrs).addInput(a).addInput(b).build().output(0);
  }

  /** SparseReduceMax. Attrs: keepDims. */
  public Output sparseReduceMax(Output inputIndices, Output inputValues, Output inputShape, Output reductionAxes, Attr... attrs) {
    return start("SparseReduceMax", attrs).addInput(inputIndices).addInput(inputValues).addInput(inputShape).addInput(reductionAxes).build().output(0);
  }

  /** SparseReduceMaxSparse. Outputs: output_indices, output_values, output_shape. Attrs: keepDims. */
  public Operation sparseReduceMaxSparse(Output inputIndices, Output inputValues, Output inputShape, Output reductionAxes, Attr... attrs) {
    return start("SparseReduceMaxSparse", attrs).addInput(inputIndices).addInput(inputValues).addInput(inputShape).addInput(reductionAxes).build();
  }

  /** SparseReduceSum. Attrs: keepDims. */
  public Output sparseReduceSum(Output inputIndices, Output inputValues, Output inputShape, Output reductionAxes, Attr... attrs) {
    return start("SparseReduceSum", attrs).addInput(inputIndices).addInput(inputValues).addInput(inputShape).addInput(reductionAxes).build().output(0);
  }

  /** SparseReduceSumSparse. Outputs: output_indices, output_values, output_shape. Attrs: keepDims. */
  public Operation sparseReduceSumSparse(Output inputIndices, Output inputValues, Output inputShape, Output reductionAxes, Attr... attrs) {
    return start("SparseReduceSumSparse", attrs).addInput(inputIndices).addInput(inputValues).addInput(inputShape).addInput(reductionAxes).build();
  }

  /** SparseReorder. Outputs: output_indices, output_values. */
  public Operation sparseReorder(Output inputIndices, Output inputValues, Output inputShape) {
    return start("SparseReorder").addInput(inputIndices).addInput(inputValues).addInput(inputShape).build();
  }

  /** SparseReshape. Outputs: output_indices, output_shape. */
  public Operation sparseReshape(Output inputIndices, Output inputShape, Output newShape) {
    return start("SparseReshape").addInput(inputIndices).addInput(inputShape).addInput(newShape).build();
  }

  /** SparseSegmentMean. Attrs: sparseGradient. */
  public Output sparseSegmentMean(Output data, Output indices, Output segmentIds, Attr... attrs) {
    return start("SparseSegmentMean", attrs).addInput(data).addInput(indices).addInput(segmentIds).build().output(0);
  }

  /** SparseSegmentMeanGrad. */
  public Output sparseSegmentMeanGrad(Output grad, Output indices, Output segmentIds, Output outputDim0) {
    return start("SparseSegmentMeanGrad").addInput(grad).addInput(indices).addInput(segmentIds).addInput(outputDim0).build().output(0);
  }

  /** SparseSegmentMeanGradV2. Outputs: output, sorted_unique_indices. */
  public Operation sparseSegmentMeanGradV2(Output grad, Output indices, Output segmentIds, Output denseOutputDim0) {
    return start("SparseSegmentMeanGradV2").addInput(grad).addInput(indices).addInput(segmentIds).addInput(denseOutputDim0).build();
  }

  /** SparseSegmentMeanWithNumSegments. Attrs: sparseGradient. */
  public Output sparseSegmentMeanWithNumSegments(Output data, Output indices, Output segmentIds, Output numSegments, Attr... attrs) {
    return start("SparseSegmentMeanWithNumSegments", attrs).addInput(data).addInput(indices).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** SparseSegmentSqrtN. Attrs: sparseGradient. */
  public Output sparseSegmentSqrtN(Output data, Output indices, Output segmentIds, Attr... attrs) {
    return start("SparseSegmentSqrtN", attrs).addInput(data).addInput(indices).addInput(segmentIds).build().output(0);
  }

  /** SparseSegmentSqrtNGrad. */
  public Output sparseSegmentSqrtNGrad(Output grad, Output indices, Output segmentIds, Output outputDim0) {
    return start("SparseSegmentSqrtNGrad").addInput(grad).addInput(indices).addInput(segmentIds).addInput(outputDim0).build().output(0);
  }

  /** SparseSegmentSqrtNGradV2. Outputs: output, sorted_unique_indices. */
  public Operation sparseSegmentSqrtNGradV2(Output grad, Output indices, Output segmentIds, Output denseOutputDim0) {
    return start("SparseSegmentSqrtNGradV2").addInput(grad).addInput(indices).addInput(segmentIds).addInput(denseOutputDim0).build();
  }

  /** SparseSegmentSqrtNWithNumSegments. Attrs: sparseGradient. */
  public Output sparseSegmentSqrtNWithNumSegments(Output data, Output indices, Output segmentIds, Output numSegments, Attr... attrs) {
    return start("SparseSegmentSqrtNWithNumSegments", attrs).addInput(data).addInput(indices).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** SparseSegmentSum. Attrs: sparseGradient. */
  public Output sparseSegmentSum(Output data, Output indices, Output segmentIds, Attr... attrs) {
    return start("SparseSegmentSum", attrs).addInput(data).addInput(indices).addInput(segmentIds).build().output(0);
  }

  /** SparseSegmentSumGrad. */
  public Output sparseSegmentSumGrad(Output grad, Output indices, Output segmentIds, Output outputDim0) {
    return start("SparseSegmentSumGrad").addInput(grad).addInput(indices).addInput(segmentIds).addInput(outputDim0).build().output(0);
  }

  /** SparseSegmentSumGradV2. Outputs: output, sorted_unique_indices. */
  public Operation sparseSegmentSumGradV2(Output grad, Output indices, Output segmentIds, Output denseOutputDim0) {
    return start("SparseSegmentSumGradV2").addInput(grad).addInput(indices).addInput(segmentIds).addInput(denseOutputDim0).build();
  }

  /** SparseSegmentSumWithNumSegments. Attrs: sparseGradient. */
  public Output sparseSegmentSumWithNumSegments(Output data, Output indices, Output segmentIds, Output numSegments, Attr... attrs) {
    return start("SparseSegmentSumWithNumSegments", attrs).addInput(data).addInput(indices).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** SparseSlice. Outputs: output_indices, output_values, output_shape. */
  public Operation sparseSlice(Output indices, Output values, Output shape, Output start, Output size) {
    return start("SparseSlice").addInput(indices).addInput(values).addInput(shape).addInput(start).addInput(size).build();
  }

  /** SparseSliceGrad. */
  public Output sparseSliceGrad(Output backpropValGrad, Output inputIndices, Output inputStart, Output outputIndices) {
    return start("SparseSliceGrad").addInput(backpropValGrad).addInput(inputIndices).addInput(inputStart).addInput(outputIndices).build().output(0);
  }

  /** SparseSoftmax. */
  public Output sparseSoftmax(Output spIndices, Output spValues, Output spShape) {
    return start("SparseSoftmax").addInput(spIndices).addInput(spValues).addInput(spShape).build().output(0);
  }

  /** SparseSoftmaxCrossEntropyWithLogits. Outputs: loss, backprop. */
  public Operation sparseSoftmaxCrossEntropyWithLogits(Output features, Output labels) {
    return start("SparseSoftmaxCrossEntropyWithLogits").addInput(features).addInput(labels).build();
  }

  /** SparseSparseMaximum. Outputs: output_indices, output_values. */
  public Operation sparseSparseMaximum(Output aIndices, Output aValues, Output aShape, Output bIndices, Output bValues, Output bShape) {
    return start("SparseSparseMaximum").addInput(aIndices).addInput(aValues).addInput(aShape).addInput(bIndices).addInput(bValues).addInput(bShape).build();
  }

  /** SparseSparseMinimum. Outputs: output_indices, output_values. */
  public Operation sparseSparseMinimum(Output aIndices, Output aValues, Output aShape, Output bIndices, Output bValues, Output bShape) {
    return start("SparseSparseMinimum").addInput(aIndices).addInput(aValues).addInput(aShape).addInput(bIndices).addInput(bValues).addInput(bShape).build();
  }

  /** SparseSplit. Outputs: output_indices, output_values, output_shape. */
  public Operation sparseSplit(Output splitDim, Output indices, Output values, Output shape, long numSplit) {
    return start("SparseSplit").addInput(splitDim).addInput(indices).addInput(values).addInput(shape).setAttr("num_split", numSplit).build();
  }

  /** SparseTensorDenseAdd. */
  public Output sparseTensorDenseAdd(Output aIndices, Output aValues, Output aShape, Output b) {
    return start("SparseTensorDenseAdd").addInput(aIndices).addInput(aValues).addInput(aShape).addInput(b).build().output(0);
  }

  /** SparseTensorDenseMatMul. Attrs: adjointA, adjointB. */
  public Output sparseTensorDenseMatMul(Output aIndices, Output aValues, Output aShape, Output b, Attr... attrs) {
    return start("SparseTensorDenseMatMul", attrs).addInput(aIndices).addInput(aValues).addInput(aShape).addInput(b).build().output(0);
  }

  /** SparseTensorSliceDataset. */
  public Output sparseTensorSliceDataset(Output indices, Output values, Output denseShape) {
    return start("SparseTensorSliceDataset").addInput(indices).addInput(values).addInput(denseShape).build().output(0);
  }

  /** SparseToDense. Attrs: validateIndices. */
  public Output sparseToDense(Output sparseIndices, Output outputShape, Output sparseValues, Output defaultValue, Attr... attrs) {
    return start("SparseToDense", attrs).addInput(sparseIndices).addInput(outputShape).addInput(sparseValues).addInput(defaultValue).build().output(0);
  }

  /** SparseToSparseSetOperation. Outputs: result_indices, result_values, result_shape. Attrs: validateIndices. */
  public Operation sparseToSparseSetOperation(Output set1Indices, Output set1Values, Output set1Shape, Output set2Indices, Output set2Values, Output set2Shape, String setOperation, Attr... attrs) {
    return start("SparseToSparseSetOperation", attrs).addInput(set1Indices).addInput(set1Values).addInput(set1Shape).addInput(set2Indices).addInput(set2Values).addInput(set2Shape).setAttr("set_operation", setOperation).build();
  }

  /** Spence. */
  public Output spence(Output x) {
    return start("Spence").addInput(x).build().output(0);
  }

  /** Split. */
  public List<Output> split(Output splitDim, Output value, long numSplit) {
    return start("Split").addInput(splitDim).addInput(value).setAttr("num_split", numSplit).build().outputs();
  }

  /** SplitV. */
  public List<Output> splitV(Output value, Output sizeSplits, Output splitDim, long numSplit) {
    return start("SplitV").addInput(value).addInput(sizeSplits).addInput(splitDim).setAttr("num_split", numSplit).build().outputs();
  }

  /** Sqrt. */
  public Output sqrt(Output x) {
    return start("Sqrt").addInput(x).build().output(0);
  }

  /** SqrtGrad. */
  public Output sqrtGrad(Output y, Output dy) {
    return start("SqrtGrad").addInput(y).addInput(dy).build().output(0);
  }

  /** Square. */
  public Output square(Output x) {
    return start("Square").addInput(x).build().output(0);
  }

  /** SquaredDifference. */
  public Output squaredDifference(Output x, Output y) {
    return start("SquaredDifference").addInput(x).addInput(y).build().output(0);
  }

  /** Squeeze. Attrs: squeezeDims. */
  public Output squeeze(Output input, Attr... attrs) {
    return start("Squeeze", attrs).addInput(input).build().output(0);
  }

  /** Stack. Attrs: stackName. */
  public Output stack(DataType elemType, Attr... attrs) {
    return start("Stack", attrs).setAttr("elem_type", elemType).build().output(0);
  }

  /** StackClose. Outputs: none. */
  public Operation stackClose(Output handle) {
    return start("StackClose").addInput(handle).build();
  }

  /** StackCloseV2. Outputs: none. */
  public Operation stackCloseV2(Output handle) {
    return start("StackCloseV2").addInput(handle).build();
  }

  /** StackPop. */
  public Output stackPop(Output handle, DataType elemType) {
    return start("StackPop").addInput(handle).setAttr("elem_type", elemType).build().output(0);
  }

  /** StackPopV2. */
  public Output stackPopV2(Output handle, DataType elemType) {
    return start("StackPopV2").addInput(handle).setAttr("elem_type", elemType).build().output(0);
  }

  /** StackPush. Attrs: swapMemory. */
  public Output stackPush(Output handle, Output elem, Attr... attrs) {
    return start("StackPush", attrs).addInput(handle).addInput(elem).build().output(0);
  }

  /** StackPushV2. Attrs: swapMemory. */
  public Output stackPushV2(Output handle, Output elem, Attr... attrs) {
    return start("StackPushV2", attrs).addInput(handle).addInput(elem).build().output(0);
  }

  /** StackV2. Attrs: stackName. */
  public Output stackV2(Output maxSize, DataType elemType, Attr... attrs) {
    return start("StackV2", attrs).addInput(maxSize).setAttr("elem_type", elemType).build().output(0);
  }

  /** Stage. Outputs: none. Attrs: capacity, memoryLimit, container, sharedName. */
  public Operation stage(List<Output> values, Attr... attrs) {
    return start("Stage", attrs).addInputList(values).build();
  }

  /** StageClear. Outputs: none. Attrs: capacity, memoryLimit, container, sharedName. */
  public Operation stageClear(DataType[] dtypes, Attr... attrs) {
    return start("StageClear", attrs).setAttr("dtypes", dtypes).build();
  }

  /** StagePeek. Attrs: capacity, memoryLimit, container, sharedName. */
  public List<Output> stagePeek(Output index, DataType[] dtypes, Attr... attrs) {
    return start("StagePeek", attrs).addInput(index).setAttr("dtypes", dtypes).build().outputs();
  }

  /** StageSize. Attrs: capacity, memoryLimit, container, sharedName. */
  public Output stageSize(DataType[] dtypes, Attr... attrs) {
    return start("StageSize", attrs).setAttr("dtypes", dtypes).build().output(0);
  }

  /** StatefulPartitionedCall. Attrs: config, configProto, executorType. */
  public List<Output> statefulPartitionedCall(List<Output> args, DataType[] tout, FunctionRef f, Attr... attrs) {
    return start("StatefulPartitionedCall", attrs).addInputList(args).setAttr("Tout", tout).setAttr("f", f).build().outputs();
  }

  /** StatefulRandomBinomial. Attrs: dtype. */
  public Output statefulRandomBinomial(Output resource, Output algorithm, Output shape, Output counts, Output probs, Attr... attrs) {
    return start("StatefulRandomBinomial", attrs).addInput(resource).addInput(algorithm).addInput(shape).addInput(counts).addInput(probs).build().output(0);
  }

  /** StatefulStandardNormalV2. Attrs: dtype. */
  public Output statefulStandardNormalV2(Output resource, Output algorithm, Output shape, Attr... attrs) {
    return start("StatefulStandardNormalV2", attrs).addInput(resource).addInput(algorithm).addInput(shape).build().output(0);
  }

  /** StatefulTruncatedNormal. Attrs: dtype. */
  public Output statefulTruncatedNormal(Output resource, Output algorithm, Output shape, Attr... attrs) {
    return start("StatefulTruncatedNormal", attrs).addInput(resource).addInput(algorithm).addInput(shape).build().output(0);
  }

  /** StatefulUniform. Attrs: dtype. */
  public Output statefulUniform(Output resource, Output algorithm, Output shape, Attr... attrs) {
    return start("StatefulUniform", attrs).addInput(resource).addInput(algorithm).addInput(shape).build().output(0);
  }

  /** StatefulUniformFullInt. Attrs: dtype. */
  public Output statefulUniformFullInt(Output resource, Output algorithm, Output shape, Attr... attrs) {
    return start("StatefulUniformFullInt", attrs).addInput(resource).addInput(algorithm).addInput(shape).build().output(0);
  }

  /** StatefulUniformInt. */
  public Output statefulUniformInt(Output resource, Output algorithm, Output shape, Output minval, Output maxval) {
    return start("StatefulUniformInt").addInput(resource).addInput(algorithm).addInput(shape).addInput(minval).addInput(maxval).build().output(0);
  }

  /** StatelessCase. Attrs: outputShapes. */
  public List<Output> statelessCase(Output branchIndex, List<Output> input, DataType[] tout, FunctionRef[] branches, Attr... attrs) {
    return start("StatelessCase", attrs).addInput(branchIndex).addInputList(input).setAttr("Tout", tout).setAttr("branches", branches).build().outputs();
  }

  /** StatelessIf. Attrs: outputShapes. */
  public List<Output> statelessIf(Output cond, List<Output> input, DataType[] tout, FunctionRef thenBranch, FunctionRef elseBranch, Attr... attrs) {
    return start("StatelessIf", attrs).addInput(cond).addInputList(input).setAttr("Tout", tout).setAttr("then_branch", thenBranch).setAttr("else_branch", elseBranch).build().outputs();
  }

  /** StatelessMultinomial. Attrs: outputDtype. */
  public Output statelessMultinomial(Output logits, Output numSamples, Output seed, Attr... attrs) {
    return start("StatelessMultinomial", attrs).addInput(logits).addInput(numSamples).addInput(seed).build().output(0);
  }

  /** StatelessParameterizedTruncatedNormal. */
  public Output statelessParameterizedTruncatedNormal(Output shape, Output seed, Output means, Output stddevs, Output minvals, Output maxvals) {
    return start("StatelessParameterizedTruncatedNormal").addInput(shape).addInput(seed).addInput(means).addInput(stddevs).addInput(minvals).addInput(maxvals).build().output(0);
  }

  /** StatelessRandomBinomial. Attrs: dtype. */
  public Output statelessRandomBinomial(Output shape, Output seed, Output counts, Output probs, Attr... attrs) {
    return start("StatelessRandomBinomial", attrs).addInput(shape).addInput(seed).addInput(counts).addInput(probs).build().output(0);
  }

  /** StatelessRandomGammaV2. */
  public Output statelessRandomGammaV2(Output shape, Output seed, Output alpha) {
    return start("StatelessRandomGammaV2").addInput(shape).addInput(seed).addInput(alpha).build().output(0);
  }

  /** StatelessRandomGammaV3. */
  public Output statelessRandomGammaV3(Output shape, Output key, Output counter, Output alg, Output alpha) {
    return start("StatelessRandomGammaV3").addInput(shape).addInput(key).addInput(counter).addInput(alg).addInput(alpha).build().output(0);
  }

  /** StatelessRandomGetAlg. */
  public Output statelessRandomGetAlg() {
    return start("StatelessRandomGetAlg").build().output(0);
  }

  /** StatelessRandomGetKeyCounter. Outputs: key, counter. */
  public Operation statelessRandomGetKeyCounter(Output seed) {
    return start("StatelessRandomGetKeyCounter").addInput(seed).build();
  }

  /** StatelessRandomGetKeyCounterAlg. Outputs: key, counter, alg. */
  public Operation statelessRandomGetKeyCounterAlg(Output seed) {
    return start("StatelessRandomGetKeyCounterAlg").addInput(seed).build();
  }

  /** StatelessRandomNormal. Attrs: dtype. */
  public Output statelessRandomNormal(Output shape, Output seed, Attr... attrs) {
    return start("StatelessRandomNormal", attrs).addInput(shape).addInput(seed).build().output(0);
  }

  /** StatelessRandomNormalV2. Attrs: dtype. */
  public Output statelessRandomNormalV2(Output shape, Output key, Output counter, Output alg, Attr... attrs) {
    return start("StatelessRandomNormalV2", attrs).addInput(shape).addInput(key).addInput(counter).addInput(alg).build().output(0);
  }

  /** StatelessRandomPoisson. */
  public Output statelessRandomPoisson(Output shape, Output seed, Output lam, DataType dtype) {
    return start("StatelessRandomPoisson").addInput(shape).addInput(seed).addInput(lam).setAttr("dtype", dtype).build().output(0);
  }

  /** StatelessRandomUniform. Attrs: dtype. */
  public Output statelessRandomUniform(Output shape, Output seed, Attr... attrs) {
    return start("StatelessRandomUniform", attrs).addInput(shape).addInput(seed).build().output(0);
  }

  /** StatelessRandomUniformFullInt. Attrs: dtype. */
  public Output statelessRandomUniformFullInt(Output shape, Output seed, Attr... attrs) {
    return start("StatelessRandomUniformFullInt", attrs).addInput(shape).addInput(seed).build().output(0);
  }

  /** StatelessRandomUniformFullIntV2. Attrs: dtype. */
  public Output statelessRandomUniformFullIntV2(Output shape, Output key, Output counter, Output alg, Attr... attrs) {
    return start("StatelessRandomUniformFullIntV2", attrs).addInput(shape).addInput(key).addInput(counter).addInput(alg).build().output(0);
  }

  /** StatelessRandomUniformInt. */
  public Output statelessRandomUniformInt(Output shape, Output seed, Output minval, Output maxval) {
    return start("StatelessRandomUniformInt").addInput(shape).addInput(seed).addInput(minval).addInput(maxval).build().output(0);
  }

  /** StatelessRandomUniformIntV2. */
  public Output statelessRandomUniformIntV2(Output shape, Output key, Output counter, Output alg, Output minval, Output maxval) {
    return start("StatelessRandomUniformIntV2").addInput(shape).addInput(key).addInput(counter).addInput(alg).addInput(minval).addInput(maxval).build().output(0);
  }

  /** StatelessRandomUniformV2. Attrs: dtype. */
  public Output statelessRandomUniformV2(Output shape, Output key, Output counter, Output alg, Attr... attrs) {
    return start("StatelessRandomUniformV2", attrs).addInput(shape).addInput(key).addInput(counter).addInput(alg).build().output(0);
  }

  /** StatelessSampleDistortedBoundingBox. Outputs: begin, size, bboxes. Attrs: aspectRatioRange, areaRange, maxAttempts, useImageIfNoBoundingBoxes. */
  public Operation statelessSampleDistortedBoundingBox(Output imageSize, Output boundingBoxes, Output minObjectCovered, Output seed, Attr... attrs) {
    return start("StatelessSampleDistortedBoundingBox", attrs).addInput(imageSize).addInput(boundingBoxes).addInput(minObjectCovered).addInput(seed).build();
  }

  /** StatelessShuffle. */
  public Output statelessShuffle(Output value, Output key, Output counter, Output alg) {
    return start("StatelessShuffle").addInput(value).addInput(key).addInput(counter).addInput(alg).build().output(0);
  }

  /** StatelessTruncatedNormal. Attrs: dtype. */
  public Output statelessTruncatedNormal(Output shape, Output seed, Attr... attrs) {
    return start("StatelessTruncatedNormal", attrs).addInput(shape).addInput(seed).build().output(0);
  }

  /** StatelessTruncatedNormalV2. Attrs: dtype. */
  public Output statelessTruncatedNormalV2(Output shape, Output key, Output counter, Output alg, Attr... attrs) {
    return start("StatelessTruncatedNormalV2", attrs).addInput(shape).addInput(key).addInput(counter).addInput(alg).build().output(0);
  }

  /** StatelessWhile. Attrs: outputShapes, parallelIterations. */
  public List<Output> statelessWhile(List<Output> input, FunctionRef cond, FunctionRef body, Attr... attrs) {
    return start("StatelessWhile", attrs).addInputList(input).setAttr("cond", cond).setAttr("body", body).build().outputs();
  }

  /** StaticRegexFullMatch. */
  public Output staticRegexFullMatch(Output input, String pattern) {
    return start("StaticRegexFullMatch").addInput(input).setAttr("pattern", pattern).build().output(0);
  }

  /** StaticRegexReplace. Attrs: replaceGlobal. */
  public Output staticRegexReplace(Output input, String pattern, String rewrite, Attr... attrs) {
    return start("StaticRegexReplace", attrs).addInput(input).setAttr("pattern", pattern).setAttr("rewrite", rewrite).build().output(0);
  }

  /** StopGradient. */
  public Output stopGradient(Output input) {
    return start("StopGradient").addInput(input).build().output(0);
  }

  /** StridedSlice. Attrs: beginMask, endMask, ellipsisMask, newAxisMask, shrinkAxisMask. */
  public Output stridedSlice(Output input, Output begin, Output end, Output strides, Attr... attrs) {
    return start("StridedSlice", attrs).addInput(input).addInput(begin).addInput(end).addInput(strides).build().output(0);
  }

  /** StridedSliceAssign. Attrs: beginMask, endMask, ellipsisMask, newAxisMask, shrinkAxisMask. */
  public Output stridedSliceAssign(Output ref, Output begin, Output end, Output strides, Output value, Attr... attrs) {
    return start("StridedSliceAssign", attrs).addInput(ref).addInput(begin).addInput(end).addInput(strides).addInput(value).build().output(0);
  }

  /** StridedSliceGrad. Attrs: beginMask, endMask, ellipsisMask, newAxisMask, shrinkAxisMask. */
  public Output stridedSliceGrad(Output shape, Output begin, Output end, Output strides, Output dy, Attr... attrs) {
    return start("StridedSliceGrad", attrs).addInput(shape).addInput(begin).addInput(end).addInput(strides).addInput(dy).build().output(0);
  }

  /** StringFormat. Attrs: template, placeholder, summarize. */
  public Output stringFormat(List<Output> inputs, Attr... attrs) {
    return start("StringFormat", attrs).addInputList(inputs).build().output(0);
  }

  /** StringJoin. Attrs: separator. */
  public Output stringJoin(List<Output> inputs, Attr... attrs) {
    return start("StringJoin", attrs).addInputList(inputs).build().output(0);
  }

  /** StringLength. Attrs: unit. */
  public Output stringLength(Output input, Attr... attrs) {
    return start("StringLength", attrs).addInput(input).build().output(0);
  }

  /** StringLower. Attrs: encoding. */
  public Output stringLower(Output input, Attr... attrs) {
    return start("StringLower", attrs).addInput(input).build().output(0);
  }

  /** StringNGrams. Outputs: ngrams, ngrams_splits. */
  public Operation stringNGrams(Output data, Output dataSplits, String separator, long[] ngramWidths, String leftPad, String rightPad, long padWidth, boolean preserveShortSequences) {
    return start("StringNGrams").addInput(data).addInput(dataSplits).setAttr("separator", separator).setAttr("ngram_widths", ngramWidths).setAttr("left_pad", leftPad).setAttr("right_pad", rightPad).setAttr("pad_width", padWidth).setAttr("preserve_short_sequences", preserveShortSequences).build();
  }

  /** StringSplit. Outputs: indices, values, shape. Attrs: skipEmpty. */
  public Operation stringSplit(Output input, Output delimiter, Attr... attrs) {
    return start("StringSplit", attrs).addInput(input).addInput(delimiter).build();
  }

  /** StringSplitV2. Outputs: indices, values, shape. Attrs: maxsplit. */
  public Operation stringSplitV2(Output input, Output sep, Attr... attrs) {
    return start("StringSplitV2", attrs).addInput(input).addInput(sep).build();
  }

  /** StringStrip. */
  public Output stringStrip(Output input) {
    return start("StringStrip").addInput(input).build().output(0);
  }

  /** StringToHashBucket. */
  public Output stringToHashBucket(Output stringTensor, long numBuckets) {
    return start("StringToHashBucket").addInput(stringTensor).setAttr("num_buckets", numBuckets).build().output(0);
  }

  /** StringToHashBucketFast. */
  public Output stringToHashBucketFast(Output input, long numBuckets) {
    return start("StringToHashBucketFast").addInput(input).setAttr("num_buckets", numBuckets).build().output(0);
  }

  /** StringToHashBucketStrong. */
  public Output stringToHashBucketStrong(Output input, long numBuckets, long[] key) {
    return start("StringToHashBucketStrong").addInput(input).setAttr("num_buckets", numBuckets).setAttr("key", key).build().output(0);
  }

  /** StringToNumber. Attrs: outType. */
  public Output stringToNumber(Output stringTensor, Attr... attrs) {
    return start("StringToNumber", attrs).addInput(stringTensor).build().output(0);
  }

  /** StringUpper. Attrs: encoding. */
  public Output stringUpper(Output input, Attr... attrs) {
    return start("StringUpper", attrs).addInput(input).build().output(0);
  }

  /** Sub. */
  public Output sub(Output x, Output y) {
    return start("Sub").addInput(x).addInput(y).build().output(0);
  }

  /** Substr. Attrs: unit. */
  public Output substr(Output input, Output pos, Output len, Attr... attrs) {
    return start("Substr", attrs).addInput(input).addInput(pos).addInput(len).build().output(0);
  }

  /** Sum. Attrs: keepDims. */
  public Output sum(Output input, Output reductionIndices, Attr... attrs) {
    return start("Sum", attrs).addInput(input).addInput(reductionIndices).build().output(0);
  }

  /** SummaryWriter. Attrs: sharedName, container. */
  public Output summaryWriter(Attr... attrs) {
    return start("SummaryWriter", attrs).build().output(0);
  }

  /** Svd. Outputs: s, u, v. Attrs: computeUv, fullMatrices. */
  public Operation svd(Output input, Attr... attrs) {
    return start("Svd", attrs).addInput(input).build();
  }

  /** Switch. Outputs: output_false, output_true. */
  public Operation switchOp(Output data, Output pred) {
    return start("Switch").addInput(data).addInput(pred).build();
  }

  /** SymbolicGradient. */
  public List<Output> symbolicGradient(List<Output> input, DataType[] tout, FunctionRef f) {
    return start("SymbolicGradient").addInputList(input).setAttr("Tout", tout).setAttr("f", f).build().outputs();
  }

  /** SyncDevice. Outputs: none. */
  public Operation syncDevice() {
    return start("SyncDevice").build();
  }

  /** TFRecordDataset. Attrs: metadata. */
  public Output tfRecordDataset(Output filenames, Output compressionType, Output bufferSize, Attr... attrs) {
    return start("TFRecordDataset", attrs).addInput(filenames).addInput(compressionType).addInput(bufferSize).build().output(0);
  }

  /** TFRecordDatasetV2. Attrs: metadata. */
  public Output tfRecordDatasetV2(Output filenames, Output compressionType, Output bufferSize, Output byteOffsets, Attr... attrs) {
    return start("TFRecordDatasetV2", attrs).addInput(filenames).addInput(compressionType).addInput(bufferSize).addInput(byteOffsets).build().output(0);
  }

  /** TFRecordReader. Attrs: container, sharedName, compressionType. */
  public Output tfRecordReader(Attr... attrs) {
    return start("TFRecordReader", attrs).build().output(0);
  }

  /** TFRecordReaderV2. Attrs: container, sharedName, compressionType. */
  public Output tfRecordReaderV2(Attr... attrs) {
    return start("TFRecordReaderV2", attrs).build().output(0);
  }

  /** TakeDataset. Attrs: metadata. */
  public Output takeDataset(Output inputDataset, Output count, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("TakeDataset", attrs).addInput(inputDataset).addInput(count).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** TakeManySparseFromTensorsMap. Outputs: sparse_indices, sparse_values, sparse_shape. Attrs: container, sharedName. */
  public Operation takeManySparseFromTensorsMap(Output sparseHandles, DataType dtype, Attr... attrs) {
    return start("TakeManySparseFromTensorsMap", attrs).addInput(sparseHandles).setAttr("dtype", dtype).build();
  }

  /** TakeWhileDataset. Attrs: metadata. */
  public Output takeWhileDataset(Output inputDataset, List<Output> otherArguments, FunctionRef predicate, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("TakeWhileDataset", attrs).addInput(inputDataset).addInputList(otherArguments).setAttr("predicate", predicate).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** Tan. */
  public Output tan(Output x) {
    return start("Tan").addInput(x).build().output(0);
  }

  /** Tanh. */
  public Output tanh(Output x) {
    return start("Tanh").addInput(x).build().output(0);
  }

  /** TanhGrad. */
  public Output tanhGrad(Output y, Output dy) {
    return start("TanhGrad").addInput(y).addInput(dy).build().output(0);
  }

  /** TemporaryVariable. Attrs: varName. */
  public Output temporaryVariable(Shape shape, DataType dtype, Attr... attrs) {
    return start("TemporaryVariable", attrs).setAttr("shape", shape).setAttr("dtype", dtype).build().output(0);
  }

  /** TensorArray. Attrs: dynamicSize, clearAfterRead, tensorArrayName, elementShape. */
  public Output tensorArray(Output size, DataType dtype, Attr... attrs) {
    return start("TensorArray", attrs).addInput(size).setAttr("dtype", dtype).build().output(0);
  }

  /** TensorArrayClose. Outputs: none. */
  public Operation tensorArrayClose(Output handle) {
    return start("TensorArrayClose").addInput(handle).build();
  }

  /** TensorArrayCloseV2. Outputs: none. */
  public Operation tensorArrayCloseV2(Output handle) {
    return start("TensorArrayCloseV2").addInput(handle).build();
  }

  /** TensorArrayCloseV3. Outputs: none. */
  public Operation tensorArrayCloseV3(Output handle) {
    return start("TensorArrayCloseV3").addInput(handle).build();
  }

  /** TensorArrayConcat. Outputs: value, lengths. Attrs: elementShapeExcept0. */
  public Operation tensorArrayConcat(Output handle, Output flowIn, DataType dtype, Attr... attrs) {
    return start("TensorArrayConcat", attrs).addInput(handle).addInput(flowIn).setAttr("dtype", dtype).build();
  }

  /** TensorArrayConcatV2. Outputs: value, lengths. Attrs: elementShapeExcept0. */
  public Operation tensorArrayConcatV2(Output handle, Output flowIn, DataType dtype, Attr... attrs) {
    return start("TensorArrayConcatV2", attrs).addInput(handle).addInput(flowIn).setAttr("dtype", dtype).build();
  }

  /** TensorArrayConcatV3. Outputs: value, lengths. Attrs: elementShapeExcept0. */
  public Operation tensorArrayConcatV3(Output handle, Output flowIn, DataType dtype, Attr... attrs) {
    return start("TensorArrayConcatV3", attrs).addInput(handle).addInput(flowIn).setAttr("dtype", dtype).build();
  }

  /** TensorArrayGather. Attrs: elementShape. */
  public Output tensorArrayGather(Output handle, Output indices, Output flowIn, DataType dtype, Attr... attrs) {
    return start("TensorArrayGather", attrs).addInput(handle).addInput(indices).addInput(flowIn).setAttr("dtype", dtype).build().output(0);
  }

  /** TensorArrayGatherV2. Attrs: elementShape. */
  public Output tensorArrayGatherV2(Output handle, Output indices, Output flowIn, DataType dtype, Attr... attrs) {
    return start("TensorArrayGatherV2", attrs).addInput(handle).addInput(indices).addInput(flowIn).setAttr("dtype", dtype).build().output(0);
  }

  /** TensorArrayGatherV3. Attrs: elementShape. */
  public Output tensorArrayGatherV3(Output handle, Output indices, Output flowIn, DataType dtype, Attr... attrs) {
    return start("TensorArrayGatherV3", attrs).addInput(handle).addInput(indices).addInput(flowIn).setAttr("dtype", dtype).build().output(0);
  }

  /** TensorArrayGrad. */
  public Output tensorArrayGrad(Output handle, Output flowIn, String source) {
    return start("TensorArrayGrad").addInput(handle).addInput(flowIn).setAttr("source", source).build().output(0);
  }

  /** TensorArrayGradV2. */
  public Output tensorArrayGradV2(Output handle, Output flowIn, String source) {
    return start("TensorArrayGradV2").addInput(handle).addInput(flowIn).setAttr("source", source).build().output(0);
  }

  /** TensorArrayGradV3. Outputs: grad_handle, flow_out. */
  public Operation tensorArrayGradV3(Output handle, Output flowIn, String source) {
    return start("TensorArrayGradV3").addInput(handle).addInput(flowIn).setAttr("source", source).build();
  }

  /** TensorArrayGradWithShape. Outputs: grad_handle, flow_out. */
  public Operation tensorArrayGradWithShape(Output handle, Output flowIn, Output shapeToPrepend, String source) {
    return start("TensorArrayGradWithShape").addInput(handle).addInput(flowIn).addInput(shapeToPrepend).setAttr("source", source).build();
  }

  /** TensorArrayPack. Attrs: elementShape. */
  public Output tensorArrayPack(Output handle, Output flowIn, DataType dtype, Attr... attrs) {
    return start("TensorArrayPack", attrs).addInput(handle).addInput(flowIn).setAttr("dtype", dtype).build().output(0);
  }

  /** TensorArrayRead. */
  public Output tensorArrayRead(Output handle, Output index, Output flowIn, DataType dtype) {
    return start("TensorArrayRead").addInput(handle).addInput(index).addInput(flowIn).setAttr("dtype", dtype).build().output(0);
  }

  /** TensorArrayReadV2. */
  public Output tensorArrayReadV2(Output handle, Output index, Output flowIn, DataType dtype) {
    return start("TensorArrayReadV2").addInput(handle).addInput(index).addInput(flowIn).setAttr("dtype", dtype).build().output(0);
  }

  /** TensorArrayReadV3. */
  public Output tensorArrayReadV3(Output handle, Output index, Output flowIn, DataType dtype) {
    return start("TensorArrayReadV3").addInput(handle).addInput(index).addInput(flowIn).setAttr("dtype", dtype).build().output(0);
  }

  /** TensorArrayScatter. */
  public Output tensorArrayScatter(Output handle, Output indices, Output value, Output flowIn) {
    return start("TensorArrayScatter").addInput(handle).addInput(indices).addInput(value).addInput(flowIn).build().output(0);
  }

  /** TensorArrayScatterV2. */
  public Output tensorArrayScatterV2(Output handle, Output indices, Output value, Output flowIn) {
    return start("TensorArrayScatterV2").addInput(handle).addInput(indices).addInput(value).addInput(flowIn).build().output(0);
  }

  /** TensorArrayScatterV3. */
  public Output tensorArrayScatterV3(Output handle, Output indices, Output value, Output flowIn) {
    return start("TensorArrayScatterV3").addInput(handle).addInput(indices).addInput(value).addInput(flowIn).build().output(0);
  }

  /** TensorArraySize. */
  public Output tensorArraySize(Output handle, Output flowIn) {
    return start("TensorArraySize").addInput(handle).addInput(flowIn).build().output(0);
  }

  /** TensorArraySizeV2. */
  public Output tensorArraySizeV2(Output handle, Output flowIn) {
    return start("TensorArraySizeV2").addInput(handle).addInput(flowIn).build().output(0);
  }

  /** TensorArraySizeV3. */
  public Output tensorArraySizeV3(Output handle, Output flowIn) {
    return start("TensorArraySizeV3").addInput(handle).addInput(flowIn).build().output(0);
  }

  /** TensorArraySplit. */
  public Output tensorArraySplit(Output handle, Output value, Output lengths, Output flowIn) {
    return start("TensorArraySplit").addInput(handle).addInput(value).addInput(lengths).addInput(flowIn).build().output(0);
  }

  /** TensorArraySplitV2. */
  public Output tensorArraySplitV2(Output handle, Output value, Output lengths, Output flowIn) {
    return start("TensorArraySplitV2").addInput(handle).addInput(value).addInput(lengths).addInput(flowIn).build().output(0);
  }

  /** TensorArraySplitV3. */
  public Output tensorArraySplitV3(Output handle, Output value, Output lengths, Output flowIn) {
    return start("TensorArraySplitV3").addInput(handle).addInput(value).addInput(lengths).addInput(flowIn).build().output(0);
  }

  /** TensorArrayUnpack. */
  public Output tensorArrayUnpack(Output handle, Output value, Output flowIn) {
    return start("TensorArrayUnpack").addInput(handle).addInput(value).addInput(flowIn).build().output(0);
  }

  /** TensorArrayV2. Attrs: elementShape, dynamicSize, clearAfterRead, tensorArrayName. */
  public Output tensorArrayV2(Output size, DataType dtype, Attr... attrs) {
    return start("TensorArrayV2", attrs).addInput(size).setAttr("dtype", dtype).build().output(0);
  }

  /** TensorArrayV3. Outputs: handle, flow. Attrs: elementShape, dynamicSize, clearAfterRead, identicalElementShapes, tensorArrayName. */
  public Operation tensorArrayV3(Output size, DataType dtype, Attr... attrs) {
    return start("TensorArrayV3", attrs).addInput(size).setAttr("dtype", dtype).build();
  }

  /** TensorArrayWrite. */
  public Output tensorArrayWrite(Output handle, Output index, Output value, Output flowIn) {
    return start("TensorArrayWrite").addInput(handle).addInput(index).addInput(value).addInput(flowIn).build().output(0);
  }

  /** TensorArrayWriteV2. */
  public Output tensorArrayWriteV2(Output handle, Output index, Output value, Output flowIn) {
    return start("TensorArrayWriteV2").addInput(handle).addInput(index).addInput(value).addInput(flowIn).build().output(0);
  }

  /** TensorArrayWriteV3. */
  public Output tensorArrayWriteV3(Output handle, Output index, Output value, Output flowIn) {
    return start("TensorArrayWriteV3").addInput(handle).addInput(index).addInput(value).addInput(flowIn).build().output(0);
  }

  /** TensorDataset. Attrs: metadata. */
  public Output tensorDataset(List<Output> components, Shape[] outputShapes, Attr... attrs) {
    return start("TensorDataset", attrs).addInputList(components).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** TensorListConcat. Outputs: tensor, lengths. Attrs: elementShape. */
  public Operation tensorListConcat(Output inputHandle, DataType elementDtype, Attr... attrs) {
    return start("TensorListConcat", attrs).addInput(inputHandle).setAttr("element_dtype", elementDtype).build();
  }

  /** TensorListConcatLists. */
  public Output tensorListConcatLists(Output inputA, Output inputB, DataType elementDtype) {
    return start("TensorListConcatLists").addInput(inputA).addInput(inputB).setAttr("element_dtype", elementDtype).build().output(0);
  }

  /** TensorListConcatV2. Outputs: tensor, lengths. */
  public Operation tensorListConcatV2(Output inputHandle, Output elementShape, Output leadingDims, DataType elementDtype) {
    return start("TensorListConcatV2").addInput(inputHandle).addInput(elementShape).addInput(leadingDims).setAttr("element_dtype", elementDtype).build();
  }

  /** TensorListElementShape. */
  public Output tensorListElementShape(Output inputHandle, DataType shapeType) {
    return start("TensorListElementShape").addInput(inputHandle).setAttr("shape_type", shapeType).build().output(0);
  }

  /** TensorListFromTensor. */
  public Output tensorListFromTensor(Output tensor, Output elementShape) {
    return start("TensorListFromTensor").addInput(tensor).addInput(elementShape).build().output(0);
  }

  /** TensorListGather. */
  public Output tensorListGather(Output inputHandle, Output indices, Output elementShape, DataType elementDtype) {
    return start("TensorListGather").addInput(inputHandle).addInput(indices).addInput(elementShape).setAttr("element_dtype", elementDtype).build().output(0);
  }

  /** TensorListGetItem. */
  public Output tensorListGetItem(Output inputHandle, Output index, Output elementShape, DataType elementDtype) {
    return start("TensorListGetItem").addInput(inputHandle).addInput(index).addInput(elementShape).setAttr("element_dtype", elementDtype).build().output(0);
  }

  /** TensorListLength. */
  public Output tensorListLength(Output inputHandle) {
    return start("TensorListLength").addInput(inputHandle).build().output(0);
  }

  /** TensorListPopBack. Outputs: output_handle, tensor. */
  public Operation tensorListPopBack(Output inputHandle, Output elementShape, DataType elementDtype) {
    return start("TensorListPopBack").addInput(inputHandle).addInput(elementShape).setAttr("element_dtype", elementDtype).build();
  }

  /** TensorListPushBack. */
  public Output tensorListPushBack(Output inputHandle, Output tensor) {
    return start("TensorListPushBack").addInput(inputHandle).addInput(tensor).build().output(0);
  }

  /** TensorListPushBackBatch. */
  public Output tensorListPushBackBatch(Output inputHandles, Output tensor) {
    return start("TensorListPushBackBatch").addInput(inputHandles).addInput(tensor).build().output(0);
  }

  /** TensorListReserve. */
  public Output tensorListReserve(Output elementShape, Output numElements, DataType elementDtype) {
    return start("TensorListReserve").addInput(elementShape).addInput(numElements).setAttr("element_dtype", elementDtype).build().output(0);
  }

  /** TensorListResize. */
  public Output tensorListResize(Output inputHandle, Output size) {
    return start("TensorListResize").addInput(inputHandle).addInput(size).build().output(0);
  }

  /** TensorListScatter. */
  public Output tensorListScatter(Output tensor, Output indices, Output elementShape) {
    return start("TensorListScatter").addInput(tensor).addInput(indices).addInput(elementShape).build().output(0);
  }

  /** TensorListScatterIntoExistingList. */
  public Output tensorListScatterIntoExistingList(Output inputHandle, Output tensor, Output indices) {
    return start("TensorListScatterIntoExistingList").addInput(inputHandle).addInput(tensor).addInput(indices).build().output(0);
  }

  /** TensorListScatterV2. */
  public Output tensorListScatterV2(Output tensor, Output indices, Output elementShape, Output numElements) {
    return start("TensorListScatterV2").addInput(tensor).addInput(indices).addInput(elementShape).addInput(numElements).build().output(0);
  }

  /** TensorListSetItem. Attrs: resizeIfIndexOutOfBounds. */
  public Output tensorListSetItem(Output inputHandle, Output index, Output item, Attr... attrs) {
    return start("TensorListSetItem", attrs).addInput(inputHandle).addInput(index).addInput(item).build().output(0);
  }

  /** TensorListSplit. */
  public Output tensorListSplit(Output tensor, Output elementShape, Output lengths) {
    return start("TensorListSplit").addInput(tensor).addInput(elementShape).addInput(lengths).build().output(0);
  }

  /** TensorListStack. Attrs: numElements. */
  public Output tensorListStack(Output inputHandle, Output elementShape, DataType elementDtype, Attr... attrs) {
    return start("TensorListStack", attrs).addInput(inputHandle).addInput(elementShape).setAttr("element_dtype", elementDtype).build().output(0);
  }

  /** TensorScatterAdd. Attrs: badIndicesPolicy. */
  public Output tensorScatterAdd(Output tensor, Output indices, Output updates, Attr... attrs) {
    return start("TensorScatterAdd", attrs).addInput(tensor).addInput(indices).addInput(updates).build().output(0);
  }

  /** TensorScatterMax. Attrs: badIndicesPolicy. */
  public Output tensorScatterMax(Output tensor, Output indices, Output updates, Attr... attrs) {
    return start("TensorScatterMax", attrs).addInput(tensor).addInput(indices).addInput(updates).build().output(0);
  }

  /** TensorScatterMin. Attrs: badIndicesPolicy. */
  public Output tensorScatterMin(Output tensor, Output indices, Output updates, Attr... attrs) {
    return start("TensorScatterMin", attrs).addInput(tensor).addInput(indices).addInput(updates).build().output(0);
  }

  /** TensorScatterSub. Attrs: badIndicesPolicy. */
  public Output tensorScatterSub(Output tensor, Output indices, Output updates, Attr... attrs) {
    return start("TensorScatterSub", attrs).addInput(tensor).addInput(indices).addInput(updates).build().output(0);
  }

  /** TensorScatterUpdate. Attrs: badIndicesPolicy. */
  public Output tensorScatterUpdate(Output tensor, Output indices, Output updates, Attr... attrs) {
    return start("TensorScatterUpdate", attrs).addInput(tensor).addInput(indices).addInput(updates).build().output(0);
  }

  /** TensorSliceDataset. Attrs: isFiles, metadata, replicateOnSplit. */
  public Output tensorSliceDataset(List<Output> components, Shape[] outputShapes, Attr... attrs) {
    return start("TensorSliceDataset", attrs).addInputList(components).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** TensorStridedSliceUpdate. Attrs: beginMask, endMask, ellipsisMask, newAxisMask, shrinkAxisMask. */
  public Output tensorStridedSliceUpdate(Output input, Output begin, Output end, Output strides, Output value, Attr... attrs) {
    return start("TensorStridedSliceUpdate", attrs).addInput(input).addInput(begin).addInput(end).addInput(strides).addInput(value).build().output(0);
  }

  /** TensorSummary. Attrs: description, labels, displayName. */
  public Output tensorSummary(Output tensor, Attr... attrs) {
    return start("TensorSummary", attrs).addInput(tensor).build().output(0);
  }

  /** TensorSummaryV2. */
  public Output tensorSummaryV2(Output tag, Output tensor, Output serializedSummaryMetadata) {
    return start("TensorSummaryV2").addInput(tag).addInput(tensor).addInput(serializedSummaryMetadata).build().output(0);
  }

  /** TextLineDataset. Attrs: metadata. */
  public Output textLineDataset(Output filenames, Output compressionType, Output bufferSize, Attr... attrs) {
    return start("TextLineDataset", attrs).addInput(filenames).addInput(compressionType).addInput(bufferSize).build().output(0);
  }

  /** TextLineReader. Attrs: skipHeaderLines, container, sharedName. */
  public Output textLineReader(Attr... attrs) {
    return start("TextLineReader", attrs).build().output(0);
  }

  /** TextLineReaderV2. Attrs: skipHeaderLines, container, sharedName. */
  public Output textLineReaderV2(Attr... attrs) {
    return start("TextLineReaderV2", attrs).build().output(0);
  }

  /** ThreadUnsafeUnigramCandidateSampler. Outputs: sampled_candidates, true_expected_count, sampled_expected_count. Attrs: seed, seed2. */
  public Operation threadUnsafeUnigramCandidateSampler(Output trueClasses, long numTrue, long numSampled, boolean unique, long rangeMax, Attr... attrs) {
    return start("ThreadUnsafeUnigramCandidateSampler", attrs).addInput(trueClasses).setAttr("num_true", numTrue).setAttr("num_sampled", numSampled).setAttr("unique", unique).setAttr("range_max", rangeMax).build();
  }

  /** Tile. */
  public Output tile(Output input, Output multiples) {
    return start("Tile").addInput(input).addInput(multiples).build().output(0);
  }

  /** Timestamp. */
  public Output timestamp() {
    return start("Timestamp").build().output(0);
  }

  /** ToBool. */
  public Output toBool(Output input) {
    return start("ToBool").addInput(input).build().output(0);
  }

  /** TopK. Outputs: values, indices. Attrs: sorted. */
  public Operation topK(Output input, long k, Attr... attrs) {
    return start("TopK", attrs).addInput(input).setAttr("k", k).build();
  }

  /** TopKV2. Outputs: values, indices. Attrs: sorted, indexType. */
  public Operation topKV2(Output input, Output k, Attr... attrs) {
    return start("TopKV2", attrs).addInput(input).addInput(k).build();
  }

  /** Transpose. */
  public Output transpose(Output x, Output perm) {
    return start("Transpose").addInput(x).addInput(perm).build().output(0);
  }

  /** TruncateDiv. */
  public Output truncateDiv(Output x, Output y) {
    return start("TruncateDiv").addInput(x).addInput(y).build().output(0);
  }

  /** TruncateMod. */
  public Output truncateMod(Output x, Output y) {
    return start("TruncateMod").addInput(x).addInput(y).build().output(0);
  }

  /** TruncatedNormal. Attrs: seed, seed2. */
  public Output truncatedNormal(Output shape, DataType dtype, Attr... attrs) {
    return start("TruncatedNormal", attrs).addInput(shape).setAttr("dtype", dtype).build().output(0);
  }

  /** UnbatchDataset. Attrs: metadata. */
  public Output unbatchDataset(Output inputDataset, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("UnbatchDataset", attrs).addInput(inputDataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** UnicodeDecode. Outputs: row_splits, char_values. Attrs: errors, replacementChar, replaceControlCharacters, tsplits. */
  public Operation unicodeDecode(Output input, String inputEncoding, Attr... attrs) {
    return start("UnicodeDecode", attrs).addInput(input).setAttr("input_encoding", inputEncoding).build();
  }

  /** UnicodeDecodeWithOffsets. Outputs: row_splits, char_values, char_to_byte_starts. Attrs: errors, replacementChar, replaceControlCharacters, tsplits. */
  public Operation unicodeDecodeWithOffsets(Output input, String inputEncoding, Attr... attrs) {
    return start("UnicodeDecodeWithOffsets", attrs).addInput(input).setAttr("input_encoding", inputEncoding).build();
  }

  /** UnicodeEncode. Attrs: errors, replacementChar. */
  public Output unicodeEncode(Output inputValues, Output inputSplits, String outputEncoding, Attr... attrs) {
    return start("UnicodeEncode", attrs).addInput(inputValues).addInput(inputSplits).setAttr("output_encoding", outputEncoding).build().output(0);
  }

  /** UniformCandidateSampler. Outputs: sampled_candidates, true_expected_count, sampled_expected_count. Attrs: seed, seed2. */
  public Operation uniformCandidateSampler(Output trueClasses, long numTrue, long numSampled, boolean unique, long rangeMax, Attr... attrs) {
    return start("UniformCandidateSampler", attrs).addInput(trueClasses).setAttr("num_true", numTrue).setAttr("num_sampled", numSampled).setAttr("unique", unique).setAttr("range_max", rangeMax).build();
  }

  /** Unique. Outputs: y, idx. Attrs: outIdx. */
  public Operation unique(Output x, Attr... attrs) {
    return start("Unique", attrs).addInput(x).build();
  }

  /** UniqueDataset. Attrs: metadata. */
  public Output uniqueDataset(Output inputDataset, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("UniqueDataset", attrs).addInput(inputDataset).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** UniqueV2. Outputs: y, idx. Attrs: outIdx. */
  public Operation uniqueV2(Output x, Output axis, Attr... attrs) {
    return start("UniqueV2", attrs).addInput(x).addInput(axis).build();
  }

  /** UniqueWithCounts. Outputs: y, idx, count. Attrs: outIdx. */
  public Operation uniqueWithCounts(Output x, Attr... attrs) {
    return start("UniqueWithCounts", attrs).addInput(x).build();
  }

  /** UniqueWithCountsV2. Outputs: y, idx, count. Attrs: outIdx. */
  public Operation uniqueWithCountsV2(Output x, Output axis, Attr... attrs) {
    return start("UniqueWithCountsV2", attrs).addInput(x).addInput(axis).build();
  }

  /** Unpack. Attrs: axis. */
  public List<Output> unpack(Output value, long num, Attr... attrs) {
    return start("Unpack", attrs).addInput(value).setAttr("num", num).build().outputs();
  }

  /** UnravelIndex. */
  public Output unravelIndex(Output indices, Output dims) {
    return start("UnravelIndex").addInput(indices).addInput(dims).build().output(0);
  }

  /** UnsortedSegmentJoin. Attrs: separator. */
  public Output unsortedSegmentJoin(Output inputs, Output segmentIds, Output numSegments, Attr... attrs) {
    return start("UnsortedSegmentJoin", attrs).addInput(inputs).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** UnsortedSegmentMax. */
  public Output unsortedSegmentMax(Output data, Output segmentIds, Output numSegments) {
    return start("UnsortedSegmentMax").addInput(data).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** UnsortedSegmentMin. */
  public Output unsortedSegmentMin(Output data, Output segmentIds, Output numSegments) {
    return start("UnsortedSegmentMin").addInput(data).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** UnsortedSegmentProd. */
  public Output unsortedSegmentProd(Output data, Output segmentIds, Output numSegments) {
    return start("UnsortedSegmentProd").addInput(data).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** UnsortedSegmentSum. */
  public Output unsortedSegmentSum(Output data, Output segmentIds, Output numSegments) {
    return start("UnsortedSegmentSum").addInput(data).addInput(segmentIds).addInput(numSegments).build().output(0);
  }

  /** Unstage. Attrs: capacity, memoryLimit, container, sharedName. */
  public List<Output> unstage(DataType[] dtypes, Attr... attrs) {
    return start("Unstage", attrs).setAttr("dtypes", dtypes).build().outputs();
  }

  /** UnwrapDatasetVariant. */
  public Output unwrapDatasetVariant(Output inputHandle) {
    return start("UnwrapDatasetVariant").addInput(inputHandle).build().output(0);
  }

  /** UpperBound. Attrs: outType. */
  public Output upperBound(Output sortedInputs, Output values, Attr... attrs) {
    return start("UpperBound", attrs).addInput(sortedInputs).addInput(values).build().output(0);
  }

  /** VarHandleOp. Attrs: container, sharedName, debugName, allowedDevices. */
  public Output varHandleOp(DataType dtype, Shape shape, Attr... attrs) {
    return start("VarHandleOp", attrs).setAttr("dtype", dtype).setAttr("shape", shape).build().output(0);
  }

  /** VarIsInitializedOp. */
  public Output varIsInitializedOp(Output resource) {
    return start("VarIsInitializedOp").addInput(resource).build().output(0);
  }

  /** Variable. Attrs: container, sharedName. */
  public Output variable(Shape shape, DataType dtype, Attr... attrs) {
    return start("Variable", attrs).setAttr("shape", shape).setAttr("dtype", dtype).build().output(0);
  }

  /** VariableShape. Attrs: outType. */
  public Output variableShape(Output input, Attr... attrs) {
    return start("VariableShape", attrs).addInput(input).build().output(0);
  }

  /** VariableV2. Attrs: container, sharedName. */
  public Output variableV2(Shape shape, DataType dtype, Attr... attrs) {
    return start("VariableV2", attrs).setAttr("shape", shape).setAttr("dtype", dtype).build().output(0);
  }

  /** Where. */
  public Output where(Output input) {
    return start("Where").addInput(input).build().output(0);
  }

  /** While. Attrs: outputShapes, parallelIterations. */
  public List<Output> whileOp(List<Output> input, FunctionRef cond, FunctionRef body, Attr... attrs) {
    return start("While", attrs).addInputList(input).setAttr("cond", cond).setAttr("body", body).build().outputs();
  }

  /** WholeFileReader. Attrs: container, sharedName. */
  public Output wholeFileReader(Attr... attrs) {
    return start("WholeFileReader", attrs).build().output(0);
  }

  /** WholeFileReaderV2. Attrs: container, sharedName. */
  public Output wholeFileReaderV2(Attr... attrs) {
    return start("WholeFileReaderV2", attrs).build().output(0);
  }

  /** WindowDataset. Attrs: metadata. */
  public Output windowDataset(Output inputDataset, Output size, Output shift, Output stride, Output dropRemainder, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("WindowDataset", attrs).addInput(inputDataset).addInput(size).addInput(shift).addInput(stride).addInput(dropRemainder).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }

  /** WrapDatasetVariant. */
  public Output wrapDatasetVariant(Output inputHandle) {
    return start("WrapDatasetVariant").addInput(inputHandle).build().output(0);
  }

  /** WriteAudioSummary. Outputs: none. Attrs: maxOutputs. */
  public Operation writeAudioSummary(Output writer, Output step, Output tag, Output tensor, Output sampleRate, Attr... attrs) {
    return start("WriteAudioSummary", attrs).addInput(writer).addInput(step).addInput(tag).addInput(tensor).addInput(sampleRate).build();
  }

  /** WriteFile. Outputs: none. */
  public Operation writeFile(Output filename, Output contents) {
    return start("WriteFile").addInput(filename).addInput(contents).build();
  }

  /** WriteGraphSummary. Outputs: none. */
  public Operation writeGraphSummary(Output writer, Output step, Output tensor) {
    return start("WriteGraphSummary").addInput(writer).addInput(step).addInput(tensor).build();
  }

  /** WriteHistogramSummary. Outputs: none. */
  public Operation writeHistogramSummary(Output writer, Output step, Output tag, Output values) {
    return start("WriteHistogramSummary").addInput(writer).addInput(step).addInput(tag).addInput(values).build();
  }

  /** WriteImageSummary. Outputs: none. Attrs: maxImages. */
  public Operation writeImageSummary(Output writer, Output step, Output tag, Output tensor, Output badColor, Attr... attrs) {
    return start("WriteImageSummary", attrs).addInput(writer).addInput(step).addInput(tag).addInput(tensor).addInput(badColor).build();
  }

  /** WriteRawProtoSummary. Outputs: none. */
  public Operation writeRawProtoSummary(Output writer, Output step, Output tensor) {
    return start("WriteRawProtoSummary").addInput(writer).addInput(step).addInput(tensor).build();
  }

  /** WriteScalarSummary. Outputs: none. */
  public Operation writeScalarSummary(Output writer, Output step, Output tag, Output value) {
    return start("WriteScalarSummary").addInput(writer).addInput(step).addInput(tag).addInput(value).build();
  }

  /** WriteSummary. Outputs: none. */
  public Operation writeSummary(Output writer, Output step, Output tensor, Output tag, Output summaryMetadata) {
    return start("WriteSummary").addInput(writer).addInput(step).addInput(tensor).addInput(tag).addInput(summaryMetadata).build();
  }

  /** Xdivy. */
  public Output xdivy(Output x, Output y) {
    return start("Xdivy").addInput(x).addInput(y).build().output(0);
  }

  /** Xlog1py. */
  public Output xlog1py(Output x, Output y) {
    return start("Xlog1py").addInput(x).addInput(y).build().output(0);
  }

  /** Xlogy. */
  public Output xlogy(Output x, Output y) {
    return start("Xlogy").addInput(x).addInput(y).build().output(0);
  }

  /** ZerosLike. */
  public Output zerosLike(Output x) {
    return start("ZerosLike").addInput(x).build().output(0);
  }

  /** Zeta. */
  public Output zeta(Output x, Output q) {
    return start("Zeta").addInput(x).addInput(q).build().output(0);
  }

  /** ZipDataset. Attrs: metadata. */
  public Output zipDataset(List<Output> inputDatasets, DataType[] outputTypes, Shape[] outputShapes, Attr... attrs) {
    return start("ZipDataset", attrs).addInputList(inputDatasets).setAttr("output_types", outputTypes).setAttr("output_shapes", outputShapes).build().output(0);
  }
}
