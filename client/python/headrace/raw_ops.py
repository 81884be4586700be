"""One function for each op, with the op's own argument names.

Generated from the op table by `./dev generate`. Do not edit.
"""
# ruff: noqa
# fmt: off

from __future__ import annotations

import typing as _t

from headrace._core.build import apply as _apply

if _t.TYPE_CHECKING:
    from collections.abc import Sequence

    from headrace._core.attrs import FunctionLike
    from headrace._core.dtypes import DTypeLike
    from headrace._core.nodes import Operation, Tensor, TensorLike
    from headrace._core.tensor_shape import ShapeLike

def Abort(error_msg: str | bytes = '', exit_without_error: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('Abort', [], {'error_msg': error_msg, 'exit_without_error': exit_without_error}, name))

def Abs(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Abs', [x], {}, name))

def AccumulateNV2(inputs: Sequence[TensorLike], shape: ShapeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AccumulateNV2', [inputs], {'shape': shape}, name))

def AccumulatorApplyGradient(handle: TensorLike, local_step: TensorLike, gradient: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('AccumulatorApplyGradient', [handle, local_step, gradient], {}, name))

def AccumulatorNumAccumulated(handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AccumulatorNumAccumulated', [handle], {}, name))

def AccumulatorSetGlobalStep(handle: TensorLike, new_global_step: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('AccumulatorSetGlobalStep', [handle, new_global_step], {}, name))

def AccumulatorTakeGradient(handle: TensorLike, num_required: TensorLike, dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AccumulatorTakeGradient', [handle, num_required], {'dtype': dtype}, name))

def Acos(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Acos', [x], {}, name))

def Acosh(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Acosh', [x], {}, name))

def Add(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Add', [x, y], {}, name))

def AddManySparseToTensorsMap(sparse_indices: TensorLike, sparse_values: TensorLike, sparse_shape: TensorLike, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AddManySparseToTensorsMap', [sparse_indices, sparse_values, sparse_shape], {'container': container, 'shared_name': shared_name}, name))

def AddN(inputs: Sequence[TensorLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AddN', [inputs], {}, name))

def AddSparseToTensorsMap(sparse_indices: TensorLike, sparse_values: TensorLike, sparse_shape: TensorLike, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AddSparseToTensorsMap', [sparse_indices, sparse_values, sparse_shape], {'container': container, 'shared_name': shared_name}, name))

def AddV2(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AddV2', [x, y], {}, name))

def AdjustContrast(images: TensorLike, contrast_factor: TensorLike, min_value: TensorLike, max_value: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AdjustContrast', [images, contrast_factor, min_value, max_value], {}, name))

def AdjustContrastv2(images: TensorLike, contrast_factor: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AdjustContrastv2', [images, contrast_factor], {}, name))

def AdjustHue(images: TensorLike, delta: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AdjustHue', [images, delta], {}, name))

def AdjustSaturation(images: TensorLike, scale: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AdjustSaturation', [images, scale], {}, name))

def All(input: TensorLike, reduction_indices: TensorLike, keep_dims: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('All', [input, reduction_indices], {'keep_dims': keep_dims}, name))

def AllCandidateSampler(true_classes: TensorLike, num_true: int, num_sampled: int, unique: bool, seed: int = 0, seed2: int = 0, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('AllCandidateSampler', [true_classes], {'num_true': num_true, 'num_sampled': num_sampled, 'unique': unique, 'seed': seed, 'seed2': seed2}, name))

def Angle(input: TensorLike, Tout: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Angle', [input], {'Tout': Tout}, name))

def AnonymousHashTable(key_dtype: DTypeLike, value_dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AnonymousHashTable', [], {'key_dtype': key_dtype, 'value_dtype': value_dtype}, name))

def AnonymousIterator(output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AnonymousIterator', [], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def AnonymousIteratorV2(output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('AnonymousIteratorV2', [], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def AnonymousIteratorV3(output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AnonymousIteratorV3', [], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def AnonymousMemoryCache(name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('AnonymousMemoryCache', [], {}, name))

def AnonymousMultiDeviceIterator(devices: Sequence[str | bytes], output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('AnonymousMultiDeviceIterator', [], {'devices': devices, 'output_types': output_types, 'output_shapes': output_shapes}, name))

def AnonymousMultiDeviceIteratorV3(devices: Sequence[str | bytes], output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AnonymousMultiDeviceIteratorV3', [], {'devices': devices, 'output_types': output_types, 'output_shapes': output_shapes}, name))

def AnonymousMutableDenseHashTable(empty_key: TensorLike, deleted_key: TensorLike, value_dtype: DTypeLike, value_shape: ShapeLike | None = None, initial_num_buckets: int = 131072, max_load_factor: float = 0.8, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AnonymousMutableDenseHashTable', [empty_key, deleted_key], {'value_dtype': value_dtype, 'value_shape': value_shape, 'initial_num_buckets': initial_num_buckets, 'max_load_factor': max_load_factor}, name))

def AnonymousMutableHashTable(key_dtype: DTypeLike, value_dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AnonymousMutableHashTable', [], {'key_dtype': key_dtype, 'value_dtype': value_dtype}, name))

def AnonymousMutableHashTableOfTensors(key_dtype: DTypeLike, value_dtype: DTypeLike, value_shape: ShapeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AnonymousMutableHashTableOfTensors', [], {'key_dtype': key_dtype, 'value_dtype': value_dtype, 'value_shape': value_shape}, name))

def AnonymousRandomSeedGenerator(seed: TensorLike, seed2: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('AnonymousRandomSeedGenerator', [seed, seed2], {}, name))

def AnonymousSeedGenerator(seed: TensorLike, seed2: TensorLike, reshuffle: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('AnonymousSeedGenerator', [seed, seed2, reshuffle], {}, name))

def Any(input: TensorLike, reduction_indices: TensorLike, keep_dims: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Any', [input, reduction_indices], {'keep_dims': keep_dims}, name))

def ApplyAdaMax(var: TensorLike, m: TensorLike, v: TensorLike, beta1_power: TensorLike, lr: TensorLike, beta1: TensorLike, beta2: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyAdaMax', [var, m, v, beta1_power, lr, beta1, beta2, epsilon, grad], {'use_locking': use_locking}, name))

def ApplyAdadelta(var: TensorLike, accum: TensorLike, accum_update: TensorLike, lr: TensorLike, rho: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyAdadelta', [var, accum, accum_update, lr, rho, epsilon, grad], {'use_locking': use_locking}, name))

def ApplyAdagrad(var: TensorLike, accum: TensorLike, lr: TensorLike, grad: TensorLike, use_locking: bool = False, update_slots: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyAdagrad', [var, accum, lr, grad], {'use_locking': use_locking, 'update_slots': update_slots}, name))

def ApplyAdagradDA(var: TensorLike, gradient_accumulator: TensorLike, gradient_squared_accumulator: TensorLike, grad: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, global_step: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyAdagradDA', [var, gradient_accumulator, gradient_squared_accumulator, grad, lr, l1, l2, global_step], {'use_locking': use_locking}, name))

def ApplyAdagradV2(var: TensorLike, accum: TensorLike, lr: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, update_slots: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyAdagradV2', [var, accum, lr, epsilon, grad], {'use_locking': use_locking, 'update_slots': update_slots}, name))

def ApplyAdam(var: TensorLike, m: TensorLike, v: TensorLike, beta1_power: TensorLike, beta2_power: TensorLike, lr: TensorLike, beta1: TensorLike, beta2: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, use_nesterov: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyAdam', [var, m, v, beta1_power, beta2_power, lr, beta1, beta2, epsilon, grad], {'use_locking': use_locking, 'use_nesterov': use_nesterov}, name))

def ApplyAddSign(var: TensorLike, m: TensorLike, lr: TensorLike, alpha: TensorLike, sign_decay: TensorLike, beta: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyAddSign', [var, m, lr, alpha, sign_decay, beta, grad], {'use_locking': use_locking}, name))

def ApplyCenteredRMSProp(var: TensorLike, mg: TensorLike, ms: TensorLike, mom: TensorLike, lr: TensorLike, rho: TensorLike, momentum: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyCenteredRMSProp', [var, mg, ms, mom, lr, rho, momentum, epsilon, grad], {'use_locking': use_locking}, name))

def ApplyFtrl(var: TensorLike, accum: TensorLike, linear: TensorLike, grad: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, lr_power: TensorLike, use_locking: bool = False, multiply_linear_by_lr: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyFtrl', [var, accum, linear, grad, lr, l1, l2, lr_power], {'use_locking': use_locking, 'multiply_linear_by_lr': multiply_linear_by_lr}, name))

def ApplyFtrlV2(var: TensorLike, accum: TensorLike, linear: TensorLike, grad: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, l2_shrinkage: TensorLike, lr_power: TensorLike, use_locking: bool = False, multiply_linear_by_lr: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyFtrlV2', [var, accum, linear, grad, lr, l1, l2, l2_shrinkage, lr_power], {'use_locking': use_locking, 'multiply_linear_by_lr': multiply_linear_by_lr}, name))

def ApplyGradientDescent(var: TensorLike, alpha: TensorLike, delta: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyGradientDescent', [var, alpha, delta], {'use_locking': use_locking}, name))

def ApplyMomentum(var: TensorLike, accum: TensorLike, lr: TensorLike, grad: TensorLike, momentum: TensorLike, use_locking: bool = False, use_nesterov: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyMomentum', [var, accum, lr, grad, momentum], {'use_locking': use_locking, 'use_nesterov': use_nesterov}, name))

def ApplyPowerSign(var: TensorLike, m: TensorLike, lr: TensorLike, logbase: TensorLike, sign_decay: TensorLike, beta: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyPowerSign', [var, m, lr, logbase, sign_decay, beta, grad], {'use_locking': use_locking}, name))

def ApplyProximalAdagrad(var: TensorLike, accum: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyProximalAdagrad', [var, accum, lr, l1, l2, grad], {'use_locking': use_locking}, name))

def ApplyProximalGradientDescent(var: TensorLike, alpha: TensorLike, l1: TensorLike, l2: TensorLike, delta: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyProximalGradientDescent', [var, alpha, l1, l2, delta], {'use_locking': use_locking}, name))

def ApplyRMSProp(var: TensorLike, ms: TensorLike, mom: TensorLike, lr: TensorLike, rho: TensorLike, momentum: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApplyRMSProp', [var, ms, mom, lr, rho, momentum, epsilon, grad], {'use_locking': use_locking}, name))

def ApproximateEqual(x: TensorLike, y: TensorLike, tolerance: float = 1e-05, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ApproximateEqual', [x, y], {'tolerance': tolerance}, name))

def ArgMax(input: TensorLike, dimension: TensorLike, output_type: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ArgMax', [input, dimension], {'output_type': output_type}, name))

def ArgMin(input: TensorLike, dimension: TensorLike, output_type: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ArgMin', [input, dimension], {'output_type': output_type}, name))

def AsString(input: TensorLike, precision: int = -1, scientific: bool = False, shortest: bool = False, width: int = -1, fill: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AsString', [input], {'precision': precision, 'scientific': scientific, 'shortest': shortest, 'width': width, 'fill': fill}, name))

def Asin(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Asin', [x], {}, name))

def Asinh(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Asinh', [x], {}, name))

def Assert(condition: TensorLike, data: Sequence[TensorLike], summarize: int = 3, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('Assert', [condition, data], {'summarize': summarize}, name))

def AssertCardinalityDataset(input_dataset: TensorLike, cardinality: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AssertCardinalityDataset', [input_dataset, cardinality], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def Assign(ref: TensorLike, value: TensorLike, validate_shape: bool = True, use_locking: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Assign', [ref, value], {'validate_shape': validate_shape, 'use_locking': use_locking}, name))

def AssignAdd(ref: TensorLike, value: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AssignAdd', [ref, value], {'use_locking': use_locking}, name))

def AssignAddVariableOp(resource: TensorLike, value: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('AssignAddVariableOp', [resource, value], {}, name))

def AssignSub(ref: TensorLike, value: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AssignSub', [ref, value], {'use_locking': use_locking}, name))

def AssignSubVariableOp(resource: TensorLike, value: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('AssignSubVariableOp', [resource, value], {}, name))

def AssignVariableOp(resource: TensorLike, value: TensorLike, validate_shape: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('AssignVariableOp', [resource, value], {'validate_shape': validate_shape}, name))

def Atan(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Atan', [x], {}, name))

def Atan2(y: TensorLike, x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Atan2', [y, x], {}, name))

def Atanh(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Atanh', [x], {}, name))

def AudioSpectrogram(input: TensorLike, window_size: int, stride: int, magnitude_squared: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AudioSpectrogram', [input], {'window_size': window_size, 'stride': stride, 'magnitude_squared': magnitude_squared}, name))

def AudioSummary(tag: TensorLike, tensor: TensorLike, sample_rate: float, max_outputs: int = 3, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AudioSummary', [tag, tensor], {'sample_rate': sample_rate, 'max_outputs': max_outputs}, name))

def AudioSummaryV2(tag: TensorLike, tensor: TensorLike, sample_rate: TensorLike, max_outputs: int = 3, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AudioSummaryV2', [tag, tensor, sample_rate], {'max_outputs': max_outputs}, name))

def AutoShardDataset(input_dataset: TensorLike, num_workers: TensorLike, index: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], auto_shard_policy: int = 0, num_replicas: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AutoShardDataset', [input_dataset, num_workers, index], {'output_types': output_types, 'output_shapes': output_shapes, 'auto_shard_policy': auto_shard_policy, 'num_replicas': num_replicas}, name))

def AvgPool(value: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AvgPool', [value], {'ksize': ksize, 'strides': strides, 'padding': padding, 'data_format': data_format}, name))

def AvgPool3D(input: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes = 'NDHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AvgPool3D', [input], {'ksize': ksize, 'strides': strides, 'padding': padding, 'data_format': data_format}, name))

def AvgPool3DGrad(orig_input_shape: TensorLike, grad: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes = 'NDHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AvgPool3DGrad', [orig_input_shape, grad], {'ksize': ksize, 'strides': strides, 'padding': padding, 'data_format': data_format}, name))

def AvgPoolGrad(orig_input_shape: TensorLike, grad: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('AvgPoolGrad', [orig_input_shape, grad], {'ksize': ksize, 'strides': strides, 'padding': padding, 'data_format': data_format}, name))

def BatchCholesky(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchCholesky', [input], {}, name))

def BatchCholeskyGrad(l: TensorLike, grad: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchCholeskyGrad', [l, grad], {}, name))

def BatchDataset(input_dataset: TensorLike, batch_size: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchDataset', [input_dataset, batch_size], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def BatchDatasetV2(input_dataset: TensorLike, batch_size: TensorLike, drop_remainder: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], parallel_copy: bool = False, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchDatasetV2', [input_dataset, batch_size, drop_remainder], {'output_types': output_types, 'output_shapes': output_shapes, 'parallel_copy': parallel_copy, 'metadata': metadata}, name))

def BatchFFT(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchFFT', [input], {}, name))

def BatchFFT2D(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchFFT2D', [input], {}, name))

def BatchFFT3D(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchFFT3D', [input], {}, name))

def BatchIFFT(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchIFFT', [input], {}, name))

def BatchIFFT2D(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchIFFT2D', [input], {}, name))

def BatchIFFT3D(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchIFFT3D', [input], {}, name))

def BatchMatMul(x: TensorLike, y: TensorLike, adj_x: bool = False, adj_y: bool = False, grad_x: bool = False, grad_y: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatMul', [x, y], {'adj_x': adj_x, 'adj_y': adj_y, 'grad_x': grad_x, 'grad_y': grad_y}, name))

def BatchMatMulV2(x: TensorLike, y: TensorLike, adj_x: bool = False, adj_y: bool = False, grad_x: bool = False, grad_y: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatMulV2', [x, y], {'adj_x': adj_x, 'adj_y': adj_y, 'grad_x': grad_x, 'grad_y': grad_y}, name))

def BatchMatMulV3(x: TensorLike, y: TensorLike, Tout: DTypeLike, adj_x: bool = False, adj_y: bool = False, grad_x: bool = False, grad_y: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatMulV3', [x, y], {'Tout': Tout, 'adj_x': adj_x, 'adj_y': adj_y, 'grad_x': grad_x, 'grad_y': grad_y}, name))

def BatchMatrixBandPart(input: TensorLike, num_lower: TensorLike, num_upper: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatrixBandPart', [input, num_lower, num_upper], {}, name))

def BatchMatrixDeterminant(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatrixDeterminant', [input], {}, name))

def BatchMatrixDiag(diagonal: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatrixDiag', [diagonal], {}, name))

def BatchMatrixDiagPart(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatrixDiagPart', [input], {}, name))

def BatchMatrixInverse(input: TensorLike, adjoint: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatrixInverse', [input], {'adjoint': adjoint}, name))

def BatchMatrixSetDiag(input: TensorLike, diagonal: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatrixSetDiag', [input, diagonal], {}, name))

def BatchMatrixSolve(matrix: TensorLike, rhs: TensorLike, adjoint: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatrixSolve', [matrix, rhs], {'adjoint': adjoint}, name))

def BatchMatrixSolveLs(matrix: TensorLike, rhs: TensorLike, l2_regularizer: TensorLike, fast: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatrixSolveLs', [matrix, rhs, l2_regularizer], {'fast': fast}, name))

def BatchMatrixTriangularSolve(matrix: TensorLike, rhs: TensorLike, lower: bool = True, adjoint: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchMatrixTriangularSolve', [matrix, rhs], {'lower': lower, 'adjoint': adjoint}, name))

def BatchNormWithGlobalNormalization(t: TensorLike, m: TensorLike, v: TensorLike, beta: TensorLike, gamma: TensorLike, variance_epsilon: float, scale_after_normalization: bool, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchNormWithGlobalNormalization', [t, m, v, beta, gamma], {'variance_epsilon': variance_epsilon, 'scale_after_normalization': scale_after_normalization}, name))

def BatchNormWithGlobalNormalizationGrad(t: TensorLike, m: TensorLike, v: TensorLike, gamma: TensorLike, backprop: TensorLike, variance_epsilon: float, scale_after_normalization: bool, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor, Tensor, Tensor]', _apply('BatchNormWithGlobalNormalizationGrad', [t, m, v, gamma, backprop], {'variance_epsilon': variance_epsilon, 'scale_after_normalization': scale_after_normalization}, name))

def BatchSelfAdjointEigV2(input: TensorLike, compute_v: bool = True, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('BatchSelfAdjointEigV2', [input], {'compute_v': compute_v}, name))

def BatchSvd(input: TensorLike, compute_uv: bool = True, full_matrices: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('BatchSvd', [input], {'compute_uv': compute_uv, 'full_matrices': full_matrices}, name))

def BatchToSpace(input: TensorLike, crops: TensorLike, block_size: int, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchToSpace', [input, crops], {'block_size': block_size}, name))

def BatchToSpaceND(input: TensorLike, block_shape: TensorLike, crops: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BatchToSpaceND', [input, block_shape, crops], {}, name))

def BesselI0(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselI0', [x], {}, name))

def BesselI0e(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselI0e', [x], {}, name))

def BesselI1(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselI1', [x], {}, name))

def BesselI1e(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselI1e', [x], {}, name))

def BesselJ0(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselJ0', [x], {}, name))

def BesselJ1(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselJ1', [x], {}, name))

def BesselK0(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselK0', [x], {}, name))

def BesselK0e(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselK0e', [x], {}, name))

def BesselK1(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselK1', [x], {}, name))

def BesselK1e(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselK1e', [x], {}, name))

def BesselY0(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselY0', [x], {}, name))

def BesselY1(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BesselY1', [x], {}, name))

def Betainc(a: TensorLike, b: TensorLike, x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Betainc', [a, b, x], {}, name))

def BiasAdd(value: TensorLike, bias: TensorLike, data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BiasAdd', [value, bias], {'data_format': data_format}, name))

def BiasAddGrad(out_backprop: TensorLike, data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BiasAddGrad', [out_backprop], {'data_format': data_format}, name))

def BiasAddV1(value: TensorLike, bias: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BiasAddV1', [value, bias], {}, name))

def Bincount(arr: TensorLike, size: TensorLike, weights: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Bincount', [arr, size, weights], {}, name))

def Bitcast(input: TensorLike, type: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Bitcast', [input], {'type': type}, name))

def BitwiseAnd(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BitwiseAnd', [x, y], {}, name))

def BitwiseOr(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BitwiseOr', [x, y], {}, name))

def BitwiseXor(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BitwiseXor', [x, y], {}, name))

def BroadcastArgs(s0: TensorLike, s1: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BroadcastArgs', [s0, s1], {}, name))

def BroadcastGradientArgs(s0: TensorLike, s1: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('BroadcastGradientArgs', [s0, s1], {}, name))

def BroadcastTo(input: TensorLike, shape: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('BroadcastTo', [input, shape], {}, name))

def Bucketize(input: TensorLike, boundaries: Sequence[float], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Bucketize', [input], {'boundaries': boundaries}, name))

def CSVDataset(filenames: TensorLike, compression_type: TensorLike, buffer_size: TensorLike, header: TensorLike, field_delim: TensorLike, use_quote_delim: TensorLike, na_value: TensorLike, select_cols: TensorLike, record_defaults: Sequence[TensorLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CSVDataset', [filenames, compression_type, buffer_size, header, field_delim, use_quote_delim, na_value, select_cols, record_defaults], {'output_shapes': output_shapes}, name))

def CSVDatasetV2(filenames: TensorLike, compression_type: TensorLike, buffer_size: TensorLike, header: TensorLike, field_delim: TensorLike, use_quote_delim: TensorLike, na_value: TensorLike, select_cols: TensorLike, record_defaults: Sequence[TensorLike], exclude_cols: TensorLike, output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CSVDatasetV2', [filenames, compression_type, buffer_size, header, field_delim, use_quote_delim, na_value, select_cols, record_defaults, exclude_cols], {'output_shapes': output_shapes}, name))

def CTCBeamSearchDecoder(inputs: TensorLike, sequence_length: TensorLike, beam_width: int, top_paths: int, merge_repeated: bool = True, name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], Tensor]:
    return _t.cast('tuple[list[Tensor], list[Tensor], list[Tensor], Tensor]', _apply('CTCBeamSearchDecoder', [inputs, sequence_length], {'beam_width': beam_width, 'top_paths': top_paths, 'merge_repeated': merge_repeated}, name))

def CTCGreedyDecoder(inputs: TensorLike, sequence_length: TensorLike, merge_repeated: bool = False, blank_index: int = -1, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor, Tensor]', _apply('CTCGreedyDecoder', [inputs, sequence_length], {'merge_repeated': merge_repeated, 'blank_index': blank_index}, name))

def CTCLoss(inputs: TensorLike, labels_indices: TensorLike, labels_values: TensorLike, sequence_length: TensorLike, preprocess_collapse_repeated: bool = False, ctc_merge_repeated: bool = True, ignore_longer_outputs_than_inputs: bool = False, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('CTCLoss', [inputs, labels_indices, labels_values, sequence_length], {'preprocess_collapse_repeated': preprocess_collapse_repeated, 'ctc_merge_repeated': ctc_merge_repeated, 'ignore_longer_outputs_than_inputs': ignore_longer_outputs_than_inputs}, name))

def CacheDataset(input_dataset: TensorLike, filename: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CacheDataset', [input_dataset, filename], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def CacheDatasetV2(input_dataset: TensorLike, filename: TensorLike, cache: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CacheDatasetV2', [input_dataset, filename, cache], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def Case(branch_index: TensorLike, input: Sequence[TensorLike], Tout: Sequence[DTypeLike], branches: Sequence[FunctionLike], output_shapes: Sequence[ShapeLike] | None = None, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('Case', [branch_index, input], {'Tout': Tout, 'branches': branches, 'output_shapes': output_shapes}, name))

def Cast(x: TensorLike, DstT: DTypeLike, Truncate: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Cast', [x], {'DstT': DstT, 'Truncate': Truncate}, name))

def Ceil(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Ceil', [x], {}, name))

def CheckNumerics(tensor: TensorLike, message: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CheckNumerics', [tensor], {'message': message}, name))

def CheckNumericsV2(tensor: TensorLike, message: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CheckNumericsV2', [tensor], {'message': message}, name))

def Cholesky(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Cholesky', [input], {}, name))

def CholeskyGrad(l: TensorLike, grad: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CholeskyGrad', [l, grad], {}, name))

def ClipByValue(t: TensorLike, clip_value_min: TensorLike, clip_value_max: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ClipByValue', [t, clip_value_min, clip_value_max], {}, name))

def CloseSummaryWriter(writer: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('CloseSummaryWriter', [writer], {}, name))

def CombinedNonMaxSuppression(boxes: TensorLike, scores: TensorLike, max_output_size_per_class: TensorLike, max_total_size: TensorLike, iou_threshold: TensorLike, score_threshold: TensorLike, pad_per_class: bool = False, clip_boxes: bool = True, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor, Tensor]', _apply('CombinedNonMaxSuppression', [boxes, scores, max_output_size_per_class, max_total_size, iou_threshold, score_threshold], {'pad_per_class': pad_per_class, 'clip_boxes': clip_boxes}, name))

def Complex(real: TensorLike, imag: TensorLike, Tout: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Complex', [real, imag], {'Tout': Tout}, name))

def ComplexAbs(x: TensorLike, Tout: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ComplexAbs', [x], {'Tout': Tout}, name))

def ComputeAccidentalHits(true_classes: TensorLike, sampled_candidates: TensorLike, num_true: int, seed: int = 0, seed2: int = 0, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('ComputeAccidentalHits', [true_classes, sampled_candidates], {'num_true': num_true, 'seed': seed, 'seed2': seed2}, name))

def ComputeBatchSize(input_dataset: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ComputeBatchSize', [input_dataset], {}, name))

def Concat(concat_dim: TensorLike, values: Sequence[TensorLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Concat', [concat_dim, values], {}, name))

def ConcatOffset(concat_dim: TensorLike, shape: Sequence[TensorLike], name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('ConcatOffset', [concat_dim, shape], {}, name))

def ConcatV2(values: Sequence[TensorLike], axis: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ConcatV2', [values, axis], {}, name))

def ConcatenateDataset(input_dataset: TensorLike, another_dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ConcatenateDataset', [input_dataset, another_dataset], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def ConditionalAccumulator(dtype: DTypeLike, shape: ShapeLike, container: str | bytes = '', shared_name: str | bytes = '', reduction_type: str | bytes = 'MEAN', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ConditionalAccumulator', [], {'dtype': dtype, 'shape': shape, 'container': container, 'shared_name': shared_name, 'reduction_type': reduction_type}, name))

def Conj(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Conj', [input], {}, name))

def ConjugateTranspose(x: TensorLike, perm: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ConjugateTranspose', [x, perm], {}, name))

def Const(value: object, dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Const', [], {'value': value, 'dtype': dtype}, name))

def ConsumeMutexLock(mutex_lock: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ConsumeMutexLock', [mutex_lock], {}, name))

def ControlTrigger(name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ControlTrigger', [], {}, name))

def Conv(input: TensorLike, filter: TensorLike, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] = (), data_format: str | bytes = 'CHANNELS_LAST', dilations: Sequence[int] = (), batch_dims: int = 1, groups: int = 1, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Conv', [input, filter], {'strides': strides, 'padding': padding, 'explicit_paddings': explicit_paddings, 'data_format': data_format, 'dilations': dilations, 'batch_dims': batch_dims, 'groups': groups}, name))

def Conv2D(input: TensorLike, filter: TensorLike, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool = True, explicit_paddings: Sequence[int] = (), data_format: str | bytes = 'NHWC', dilations: Sequence[int] = (1, 1, 1, 1), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Conv2D', [input, filter], {'strides': strides, 'padding': padding, 'use_cudnn_on_gpu': use_cudnn_on_gpu, 'explicit_paddings': explicit_paddings, 'data_format': data_format, 'dilations': dilations}, name))

def Conv2DBackpropFilter(input: TensorLike, filter_sizes: TensorLike, out_backprop: TensorLike, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool = True, explicit_paddings: Sequence[int] = (), data_format: str | bytes = 'NHWC', dilations: Sequence[int] = (1, 1, 1, 1), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Conv2DBackpropFilter', [input, filter_sizes, out_backprop], {'strides': strides, 'padding': padding, 'use_cudnn_on_gpu': use_cudnn_on_gpu, 'explicit_paddings': explicit_paddings, 'data_format': data_format, 'dilations': dilations}, name))

def Conv2DBackpropInput(input_sizes: TensorLike, filter: TensorLike, out_backprop: TensorLike, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool = True, explicit_paddings: Sequence[int] = (), data_format: str | bytes = 'NHWC', dilations: Sequence[int] = (1, 1, 1, 1), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Conv2DBackpropInput', [input_sizes, filter, out_backprop], {'strides': strides, 'padding': padding, 'use_cudnn_on_gpu': use_cudnn_on_gpu, 'explicit_paddings': explicit_paddings, 'data_format': data_format, 'dilations': dilations}, name))

def Conv3D(input: TensorLike, filter: TensorLike, strides: Sequence[int], padding: str | bytes, data_format: str | bytes = 'NDHWC', dilations: Sequence[int] = (1, 1, 1, 1, 1), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Conv3D', [input, filter], {'strides': strides, 'padding': padding, 'data_format': data_format, 'dilations': dilations}, name))

def Conv3DBackpropFilter(input: TensorLike, filter: TensorLike, out_backprop: TensorLike, strides: Sequence[int], padding: str | bytes, dilations: Sequence[int] = (1, 1, 1, 1, 1), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Conv3DBackpropFilter', [input, filter, out_backprop], {'strides': strides, 'padding': padding, 'dilations': dilations}, name))

def Conv3DBackpropFilterV2(input: TensorLike, filter_sizes: TensorLike, out_backprop: TensorLike, strides: Sequence[int], padding: str | bytes, data_format: str | bytes = 'NDHWC', dilations: Sequence[int] = (1, 1, 1, 1, 1), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Conv3DBackpropFilterV2', [input, filter_sizes, out_backprop], {'strides': strides, 'padding': padding, 'data_format': data_format, 'dilations': dilations}, name))

def Conv3DBackpropInput(input: TensorLike, filter: TensorLike, out_backprop: TensorLike, strides: Sequence[int], padding: str | bytes, dilations: Sequence[int] = (1, 1, 1, 1, 1), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Conv3DBackpropInput', [input, filter, out_backprop], {'strides': strides, 'padding': padding, 'dilations': dilations}, name))

def Conv3DBackpropInputV2(input_sizes: TensorLike, filter: TensorLike, out_backprop: TensorLike, strides: Sequence[int], padding: str | bytes, data_format: str | bytes = 'NDHWC', dilations: Sequence[int] = (1, 1, 1, 1, 1), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Conv3DBackpropInputV2', [input_sizes, filter, out_backprop], {'strides': strides, 'padding': padding, 'data_format': data_format, 'dilations': dilations}, name))

def Cos(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Cos', [x], {}, name))

def Cosh(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Cosh', [x], {}, name))

def CountUpTo(ref: TensorLike, limit: int, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CountUpTo', [ref], {'limit': limit}, name))

def CreateSummaryFileWriter(writer: TensorLike, logdir: TensorLike, max_queue: TensorLike, flush_millis: TensorLike, filename_suffix: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('CreateSummaryFileWriter', [writer, logdir, max_queue, flush_millis, filename_suffix], {}, name))

def CropAndResize(image: TensorLike, boxes: TensorLike, box_ind: TensorLike, crop_size: TensorLike, method: str | bytes = 'bilinear', extrapolation_value: float = 0.0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CropAndResize', [image, boxes, box_ind, crop_size], {'method': method, 'extrapolation_value': extrapolation_value}, name))

def CropAndResizeGradBoxes(grads: TensorLike, image: TensorLike, boxes: TensorLike, box_ind: TensorLike, method: str | bytes = 'bilinear', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CropAndResizeGradBoxes', [grads, image, boxes, box_ind], {'method': method}, name))

def CropAndResizeGradImage(grads: TensorLike, boxes: TensorLike, box_ind: TensorLike, image_size: TensorLike, T: DTypeLike, method: str | bytes = 'bilinear', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CropAndResizeGradImage', [grads, boxes, box_ind, image_size], {'T': T, 'method': method}, name))

def Cross(a: TensorLike, b: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Cross', [a, b], {}, name))

def Cumprod(x: TensorLike, axis: TensorLike, exclusive: bool = False, reverse: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Cumprod', [x, axis], {'exclusive': exclusive, 'reverse': reverse}, name))

def Cumsum(x: TensorLike, axis: TensorLike, exclusive: bool = False, reverse: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Cumsum', [x, axis], {'exclusive': exclusive, 'reverse': reverse}, name))

def CumulativeLogsumexp(x: TensorLike, axis: TensorLike, exclusive: bool = False, reverse: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('CumulativeLogsumexp', [x, axis], {'exclusive': exclusive, 'reverse': reverse}, name))

def DataFormatDimMap(x: TensorLike, src_format: str | bytes = 'NHWC', dst_format: str | bytes = 'NCHW', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DataFormatDimMap', [x], {'src_format': src_format, 'dst_format': dst_format}, name))

def DataFormatVecPermute(x: TensorLike, src_format: str | bytes = 'NHWC', dst_format: str | bytes = 'NCHW', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DataFormatVecPermute', [x], {'src_format': src_format, 'dst_format': dst_format}, name))

def DatasetCardinality(input_dataset: TensorLike, cardinality_options: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DatasetCardinality', [input_dataset], {'cardinality_options': cardinality_options}, name))

def DatasetFromGraph(graph_def: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DatasetFromGraph', [graph_def], {}, name))

def DatasetToSingleElement(dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('DatasetToSingleElement', [dataset], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def Dawsn(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Dawsn', [x], {}, name))

def DebugGradientIdentity(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DebugGradientIdentity', [input], {}, name))

def DebugGradientRefIdentity(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DebugGradientRefIdentity', [input], {}, name))

def DecodeAndCropJpeg(contents: TensorLike, crop_window: TensorLike, channels: int = 0, ratio: int = 1, fancy_upscaling: bool = True, try_recover_truncated: bool = False, acceptable_fraction: float = 1.0, dct_method: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DecodeAndCropJpeg', [contents, crop_window], {'channels': channels, 'ratio': ratio, 'fancy_upscaling': fancy_upscaling, 'try_recover_truncated': try_recover_truncated, 'acceptable_fraction': acceptable_fraction, 'dct_method': dct_method}, name))

def DecodeBase64(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DecodeBase64', [input], {}, name))

def DecodeBmp(contents: TensorLike, channels: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DecodeBmp', [contents], {'channels': channels}, name))

def DecodeCSV(records: TensorLike, record_defaults: Sequence[TensorLike], field_delim: str | bytes = ',', use_quote_delim: bool = True, na_value: str | bytes = '', select_cols: Sequence[int] = (), name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('DecodeCSV', [records, record_defaults], {'field_delim': field_delim, 'use_quote_delim': use_quote_delim, 'na_value': na_value, 'select_cols': select_cols}, name))

def DecodeGif(contents: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DecodeGif', [contents], {}, name))

def DecodeImage(contents: TensorLike, channels: int = 0, dtype: DTypeLike | None = None, expand_animations: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DecodeImage', [contents], {'channels': channels, 'dtype': dtype, 'expand_animations': expand_animations}, name))

def DecodeJSONExample(json_examples: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DecodeJSONExample', [json_examples], {}, name))

def DecodeJpeg(contents: TensorLike, channels: int = 0, ratio: int = 1, fancy_upscaling: bool = True, try_recover_truncated: bool = False, acceptable_fraction: float = 1.0, dct_method: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DecodeJpeg', [contents], {'channels': channels, 'ratio': ratio, 'fancy_upscaling': fancy_upscaling, 'try_recover_truncated': try_recover_truncated, 'acceptable_fraction': acceptable_fraction, 'dct_method': dct_method}, name))

def DecodePaddedRaw(input_bytes: TensorLike, fixed_length: TensorLike, out_type: DTypeLike, little_endian: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DecodePaddedRaw', [input_bytes, fixed_length], {'out_type': out_type, 'little_endian': little_endian}, name))

def DecodePng(contents: TensorLike, channels: int = 0, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DecodePng', [contents], {'channels': channels, 'dtype': dtype}, name))

def DecodeRaw(bytes: TensorLike, out_type: DTypeLike, little_endian: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DecodeRaw', [bytes], {'out_type': out_type, 'little_endian': little_endian}, name))

def DecodeWav(contents: TensorLike, desired_channels: int = -1, desired_samples: int = -1, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('DecodeWav', [contents], {'desired_channels': desired_channels, 'desired_samples': desired_samples}, name))

def DeepCopy(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DeepCopy', [x], {}, name))

def DeleteIterator(handle: TensorLike, deleter: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('DeleteIterator', [handle, deleter], {}, name))

def DeleteMemoryCache(handle: TensorLike, deleter: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('DeleteMemoryCache', [handle, deleter], {}, name))

def DeleteMultiDeviceIterator(multi_device_iterator: TensorLike, iterators: Sequence[TensorLike], deleter: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('DeleteMultiDeviceIterator', [multi_device_iterator, iterators, deleter], {}, name))

def DeleteRandomSeedGenerator(handle: TensorLike, deleter: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('DeleteRandomSeedGenerator', [handle, deleter], {}, name))

def DeleteSeedGenerator(handle: TensorLike, deleter: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('DeleteSeedGenerator', [handle, deleter], {}, name))

def DenseBincount(input: TensorLike, size: TensorLike, weights: TensorLike, binary_output: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DenseBincount', [input, size, weights], {'binary_output': binary_output}, name))

def DenseCountSparseOutput(values: TensorLike, weights: TensorLike, binary_output: bool, minlength: int = -1, maxlength: int = -1, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('DenseCountSparseOutput', [values, weights], {'binary_output': binary_output, 'minlength': minlength, 'maxlength': maxlength}, name))

def DenseToDenseSetOperation(set1: TensorLike, set2: TensorLike, set_operation: str | bytes, validate_indices: bool = True, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('DenseToDenseSetOperation', [set1, set2], {'set_operation': set_operation, 'validate_indices': validate_indices}, name))

def DenseToSparseBatchDataset(input_dataset: TensorLike, batch_size: TensorLike, row_shape: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DenseToSparseBatchDataset', [input_dataset, batch_size, row_shape], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def DenseToSparseSetOperation(set1: TensorLike, set2_indices: TensorLike, set2_values: TensorLike, set2_shape: TensorLike, set_operation: str | bytes, validate_indices: bool = True, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('DenseToSparseSetOperation', [set1, set2_indices, set2_values, set2_shape], {'set_operation': set_operation, 'validate_indices': validate_indices}, name))

def DepthToSpace(input: TensorLike, block_size: int, data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DepthToSpace', [input], {'block_size': block_size, 'data_format': data_format}, name))

def DepthwiseConv2dNative(input: TensorLike, filter: TensorLike, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] = (), data_format: str | bytes = 'NHWC', dilations: Sequence[int] = (1, 1, 1, 1), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DepthwiseConv2dNative', [input, filter], {'strides': strides, 'padding': padding, 'explicit_paddings': explicit_paddings, 'data_format': data_format, 'dilations': dilations}, name))

def DepthwiseConv2dNativeBackpropFilter(input: TensorLike, filter_sizes: TensorLike, out_backprop: TensorLike, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] = (), data_format: str | bytes = 'NHWC', dilations: Sequence[int] = (1, 1, 1, 1), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DepthwiseConv2dNativeBackpropFilter', [input, filter_sizes, out_backprop], {'strides': strides, 'padding': padding, 'explicit_paddings': explicit_paddings, 'data_format': data_format, 'dilations': dilations}, name))

def DepthwiseConv2dNativeBackpropInput(input_sizes: TensorLike, filter: TensorLike, out_backprop: TensorLike, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] = (), data_format: str | bytes = 'NHWC', dilations: Sequence[int] = (1, 1, 1, 1), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DepthwiseConv2dNativeBackpropInput', [input_sizes, filter, out_backprop], {'strides': strides, 'padding': padding, 'explicit_paddings': explicit_paddings, 'data_format': data_format, 'dilations': dilations}, name))

def DeserializeIterator(resource_handle: TensorLike, serialized: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('DeserializeIterator', [resource_handle, serialized], {}, name))

def DeserializeManySparse(serialized_sparse: TensorLike, dtype: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('DeserializeManySparse', [serialized_sparse], {'dtype': dtype}, name))

def DeserializeSparse(serialized_sparse: TensorLike, dtype: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('DeserializeSparse', [serialized_sparse], {'dtype': dtype}, name))

def DestroyResourceOp(resource: TensorLike, ignore_lookup_error: bool = True, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('DestroyResourceOp', [resource], {'ignore_lookup_error': ignore_lookup_error}, name))

def DestroyTemporaryVariable(ref: TensorLike, var_name: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DestroyTemporaryVariable', [ref], {'var_name': var_name}, name))

def DeviceIndex(device_names: Sequence[str | bytes], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DeviceIndex', [], {'device_names': device_names}, name))

def Diag(diagonal: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Diag', [diagonal], {}, name))

def DiagPart(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DiagPart', [input], {}, name))

def Digamma(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Digamma', [x], {}, name))

def Dilation2D(input: TensorLike, filter: TensorLike, strides: Sequence[int], rates: Sequence[int], padding: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Dilation2D', [input, filter], {'strides': strides, 'rates': rates, 'padding': padding}, name))

def Dilation2DBackpropFilter(input: TensorLike, filter: TensorLike, out_backprop: TensorLike, strides: Sequence[int], rates: Sequence[int], padding: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Dilation2DBackpropFilter', [input, filter, out_backprop], {'strides': strides, 'rates': rates, 'padding': padding}, name))

def Dilation2DBackpropInput(input: TensorLike, filter: TensorLike, out_backprop: TensorLike, strides: Sequence[int], rates: Sequence[int], padding: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Dilation2DBackpropInput', [input, filter, out_backprop], {'strides': strides, 'rates': rates, 'padding': padding}, name))

def DirectedInterleaveDataset(selector_input_dataset: TensorLike, data_input_datasets: Sequence[TensorLike], output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], stop_on_empty_dataset: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DirectedInterleaveDataset', [selector_input_dataset, data_input_datasets], {'output_types': output_types, 'output_shapes': output_shapes, 'stop_on_empty_dataset': stop_on_empty_dataset}, name))

def DisableCopyOnRead(resource: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('DisableCopyOnRead', [resource], {}, name))

def Div(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Div', [x, y], {}, name))

def DivNoNan(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DivNoNan', [x, y], {}, name))

def DrawBoundingBoxes(images: TensorLike, boxes: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DrawBoundingBoxes', [images, boxes], {}, name))

def DrawBoundingBoxesV2(images: TensorLike, boxes: TensorLike, colors: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DrawBoundingBoxesV2', [images, boxes, colors], {}, name))

def DummyMemoryCache(name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DummyMemoryCache', [], {}, name))

def DummySeedGenerator(name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DummySeedGenerator', [], {}, name))

def DynamicPartition(data: TensorLike, partitions: TensorLike, num_partitions: int, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('DynamicPartition', [data, partitions], {'num_partitions': num_partitions}, name))

def DynamicStitch(indices: Sequence[TensorLike], data: Sequence[TensorLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('DynamicStitch', [indices, data], {}, name))

def EagerPyFunc(input: Sequence[TensorLike], token: str | bytes, Tout: Sequence[DTypeLike], is_async: bool = False, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('EagerPyFunc', [input], {'token': token, 'Tout': Tout, 'is_async': is_async}, name))

def EditDistance(hypothesis_indices: TensorLike, hypothesis_values: TensorLike, hypothesis_shape: TensorLike, truth_indices: TensorLike, truth_values: TensorLike, truth_shape: TensorLike, normalize: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('EditDistance', [hypothesis_indices, hypothesis_values, hypothesis_shape, truth_indices, truth_values, truth_shape], {'normalize': normalize}, name))

def Einsum(inputs: Sequence[TensorLike], equation: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Einsum', [inputs], {'equation': equation}, name))

def Elu(features: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Elu', [features], {}, name))

def EluGrad(gradients: TensorLike, outputs: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('EluGrad', [gradients, outputs], {}, name))

def Empty(shape: TensorLike, dtype: DTypeLike, init: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Empty', [shape], {'dtype': dtype, 'init': init}, name))

def EmptyTensorList(element_shape: TensorLike, max_num_elements: TensorLike, element_dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('EmptyTensorList', [element_shape, max_num_elements], {'element_dtype': element_dtype}, name))

def EncodeBase64(input: TensorLike, pad: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('EncodeBase64', [input], {'pad': pad}, name))

def EncodeJpeg(image: TensorLike, format: str | bytes = '', quality: int = 95, progressive: bool = False, optimize_size: bool = False, chroma_downsampling: bool = True, density_unit: str | bytes = 'in', x_density: int = 300, y_density: int = 300, xmp_metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('EncodeJpeg', [image], {'format': format, 'quality': quality, 'progressive': progressive, 'optimize_size': optimize_size, 'chroma_downsampling': chroma_downsampling, 'density_unit': density_unit, 'x_density': x_density, 'y_density': y_density, 'xmp_metadata': xmp_metadata}, name))

def EncodeJpegVariableQuality(images: TensorLike, quality: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('EncodeJpegVariableQuality', [images, quality], {}, name))

def EncodePng(image: TensorLike, compression: int = -1, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('EncodePng', [image], {'compression': compression}, name))

def EncodeWav(audio: TensorLike, sample_rate: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('EncodeWav', [audio, sample_rate], {}, name))

def EnsureShape(input: TensorLike, shape: ShapeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('EnsureShape', [input], {'shape': shape}, name))

def Enter(data: TensorLike, frame_name: str | bytes, is_constant: bool = False, parallel_iterations: int = 10, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Enter', [data], {'frame_name': frame_name, 'is_constant': is_constant, 'parallel_iterations': parallel_iterations}, name))

def Equal(x: TensorLike, y: TensorLike, incompatible_shape_error: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Equal', [x, y], {'incompatible_shape_error': incompatible_shape_error}, name))

def Erf(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Erf', [x], {}, name))

def Erfc(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Erfc', [x], {}, name))

def Erfinv(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Erfinv', [x], {}, name))

def EuclideanNorm(input: TensorLike, reduction_indices: TensorLike, keep_dims: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('EuclideanNorm', [input, reduction_indices], {'keep_dims': keep_dims}, name))

def Exit(data: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Exit', [data], {}, name))

def Exp(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Exp', [x], {}, name))

def ExpandDims(input: TensorLike, dim: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExpandDims', [input, dim], {}, name))

def ExperimentalAutoShardDataset(input_dataset: TensorLike, num_workers: TensorLike, index: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], auto_shard_policy: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalAutoShardDataset', [input_dataset, num_workers, index], {'output_types': output_types, 'output_shapes': output_shapes, 'auto_shard_policy': auto_shard_policy}, name))

def ExperimentalCSVDataset(filenames: TensorLike, compression_type: TensorLike, buffer_size: TensorLike, header: TensorLike, field_delim: TensorLike, use_quote_delim: TensorLike, na_value: TensorLike, select_cols: TensorLike, record_defaults: Sequence[TensorLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalCSVDataset', [filenames, compression_type, buffer_size, header, field_delim, use_quote_delim, na_value, select_cols, record_defaults], {'output_shapes': output_shapes}, name))

def ExperimentalDatasetCardinality(input_dataset: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalDatasetCardinality', [input_dataset], {}, name))

def ExperimentalDenseToSparseBatchDataset(input_dataset: TensorLike, batch_size: TensorLike, row_shape: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalDenseToSparseBatchDataset', [input_dataset, batch_size, row_shape], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def ExperimentalDirectedInterleaveDataset(selector_input_dataset: TensorLike, data_input_datasets: Sequence[TensorLike], output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalDirectedInterleaveDataset', [selector_input_dataset, data_input_datasets], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def ExperimentalGroupByReducerDataset(input_dataset: TensorLike, key_func_other_arguments: Sequence[TensorLike], init_func_other_arguments: Sequence[TensorLike], reduce_func_other_arguments: Sequence[TensorLike], finalize_func_other_arguments: Sequence[TensorLike], key_func: FunctionLike, init_func: FunctionLike, reduce_func: FunctionLike, finalize_func: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalGroupByReducerDataset', [input_dataset, key_func_other_arguments, init_func_other_arguments, reduce_func_other_arguments, finalize_func_other_arguments], {'key_func': key_func, 'init_func': init_func, 'reduce_func': reduce_func, 'finalize_func': finalize_func, 'output_types': output_types, 'output_shapes': output_shapes}, name))

def ExperimentalGroupByWindowDataset(input_dataset: TensorLike, key_func_other_arguments: Sequence[TensorLike], reduce_func_other_arguments: Sequence[TensorLike], window_size_func_other_arguments: Sequence[TensorLike], key_func: FunctionLike, reduce_func: FunctionLike, window_size_func: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalGroupByWindowDataset', [input_dataset, key_func_other_arguments, reduce_func_other_arguments, window_size_func_other_arguments], {'key_func': key_func, 'reduce_func': reduce_func, 'window_size_func': window_size_func, 'output_types': output_types, 'output_shapes': output_shapes}, name))

def ExperimentalIgnoreErrorsDataset(input_dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], log_warning: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalIgnoreErrorsDataset', [input_dataset], {'output_types': output_types, 'output_shapes': output_shapes, 'log_warning': log_warning}, name))

def ExperimentalIteratorGetDevice(resource: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalIteratorGetDevice', [resource], {}, name))

def ExperimentalMapAndBatchDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], batch_size: TensorLike, num_parallel_calls: TensorLike, drop_remainder: TensorLike, f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], preserve_cardinality: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalMapAndBatchDataset', [input_dataset, other_arguments, batch_size, num_parallel_calls, drop_remainder], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'preserve_cardinality': preserve_cardinality}, name))

def ExperimentalMapDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], use_inter_op_parallelism: bool = True, preserve_cardinality: bool = False, force_synchronous: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalMapDataset', [input_dataset, other_arguments], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'use_inter_op_parallelism': use_inter_op_parallelism, 'preserve_cardinality': preserve_cardinality, 'force_synchronous': force_synchronous}, name))

def ExperimentalMatchingFilesDataset(patterns: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalMatchingFilesDataset', [patterns], {}, name))

def ExperimentalMaxIntraOpParallelismDataset(input_dataset: TensorLike, max_intra_op_parallelism: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalMaxIntraOpParallelismDataset', [input_dataset, max_intra_op_parallelism], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def ExperimentalNonSerializableDataset(input_dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalNonSerializableDataset', [input_dataset], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def ExperimentalParallelInterleaveDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], cycle_length: TensorLike, block_length: TensorLike, sloppy: TensorLike, buffer_output_elements: TensorLike, prefetch_input_elements: TensorLike, f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalParallelInterleaveDataset', [input_dataset, other_arguments, cycle_length, block_length, sloppy, buffer_output_elements, prefetch_input_elements], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes}, name))

def ExperimentalPrivateThreadPoolDataset(input_dataset: TensorLike, num_threads: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalPrivateThreadPoolDataset', [input_dataset, num_threads], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def ExperimentalRandomDataset(seed: TensorLike, seed2: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalRandomDataset', [seed, seed2], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def ExperimentalRebatchDataset(input_dataset: TensorLike, num_replicas: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], use_fallback: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalRebatchDataset', [input_dataset, num_replicas], {'output_types': output_types, 'output_shapes': output_shapes, 'use_fallback': use_fallback}, name))

def ExperimentalScanDataset(input_dataset: TensorLike, initial_state: Sequence[TensorLike], other_arguments: Sequence[TensorLike], f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], preserve_cardinality: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalScanDataset', [input_dataset, initial_state, other_arguments], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'preserve_cardinality': preserve_cardinality}, name))

def ExperimentalTakeWhileDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], predicate: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalTakeWhileDataset', [input_dataset, other_arguments], {'predicate': predicate, 'output_types': output_types, 'output_shapes': output_shapes}, name))

def ExperimentalUnbatchDataset(input_dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalUnbatchDataset', [input_dataset], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def ExperimentalUniqueDataset(input_dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExperimentalUniqueDataset', [input_dataset], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def Expint(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Expint', [x], {}, name))

def Expm1(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Expm1', [x], {}, name))

def ExtractImagePatches(images: TensorLike, ksizes: Sequence[int], strides: Sequence[int], rates: Sequence[int], padding: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExtractImagePatches', [images], {'ksizes': ksizes, 'strides': strides, 'rates': rates, 'padding': padding}, name))

def ExtractJpegShape(contents: TensorLike, output_type: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExtractJpegShape', [contents], {'output_type': output_type}, name))

def ExtractVolumePatches(input: TensorLike, ksizes: Sequence[int], strides: Sequence[int], padding: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ExtractVolumePatches', [input], {'ksizes': ksizes, 'strides': strides, 'padding': padding}, name))

def FFT(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FFT', [input], {}, name))

def FFT2D(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FFT2D', [input], {}, name))

def FFT3D(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FFT3D', [input], {}, name))

def FIFOQueue(component_types: Sequence[DTypeLike], shapes: Sequence[ShapeLike] | None = None, capacity: int = -1, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FIFOQueue', [], {'component_types': component_types, 'shapes': shapes, 'capacity': capacity, 'container': container, 'shared_name': shared_name}, name))

def FIFOQueueV2(component_types: Sequence[DTypeLike], shapes: Sequence[ShapeLike] | None = None, capacity: int = -1, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FIFOQueueV2', [], {'component_types': component_types, 'shapes': shapes, 'capacity': capacity, 'container': container, 'shared_name': shared_name}, name))

def FakeParam(dtype: DTypeLike, shape: ShapeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FakeParam', [], {'dtype': dtype, 'shape': shape}, name))

def FakeQuantWithMinMaxArgs(inputs: TensorLike, min: float = -6.0, max: float = 6.0, num_bits: int = 8, narrow_range: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FakeQuantWithMinMaxArgs', [inputs], {'min': min, 'max': max, 'num_bits': num_bits, 'narrow_range': narrow_range}, name))

def FakeQuantWithMinMaxArgsGradient(gradients: TensorLike, inputs: TensorLike, min: float = -6.0, max: float = 6.0, num_bits: int = 8, narrow_range: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FakeQuantWithMinMaxArgsGradient', [gradients, inputs], {'min': min, 'max': max, 'num_bits': num_bits, 'narrow_range': narrow_range}, name))

def FakeQuantWithMinMaxVars(inputs: TensorLike, min: TensorLike, max: TensorLike, num_bits: int = 8, narrow_range: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FakeQuantWithMinMaxVars', [inputs, min, max], {'num_bits': num_bits, 'narrow_range': narrow_range}, name))

def FakeQuantWithMinMaxVarsGradient(gradients: TensorLike, inputs: TensorLike, min: TensorLike, max: TensorLike, num_bits: int = 8, narrow_range: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('FakeQuantWithMinMaxVarsGradient', [gradients, inputs, min, max], {'num_bits': num_bits, 'narrow_range': narrow_range}, name))

def FakeQuantWithMinMaxVarsPerChannel(inputs: TensorLike, min: TensorLike, max: TensorLike, num_bits: int = 8, narrow_range: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FakeQuantWithMinMaxVarsPerChannel', [inputs, min, max], {'num_bits': num_bits, 'narrow_range': narrow_range}, name))

def FakeQuantWithMinMaxVarsPerChannelGradient(gradients: TensorLike, inputs: TensorLike, min: TensorLike, max: TensorLike, num_bits: int = 8, narrow_range: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('FakeQuantWithMinMaxVarsPerChannelGradient', [gradients, inputs, min, max], {'num_bits': num_bits, 'narrow_range': narrow_range}, name))

def Fill(dims: TensorLike, value: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Fill', [dims, value], {}, name))

def FilterDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], predicate: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FilterDataset', [input_dataset, other_arguments], {'predicate': predicate, 'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def FinalizeDataset(input_dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], has_captured_ref: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FinalizeDataset', [input_dataset], {'output_types': output_types, 'output_shapes': output_shapes, 'has_captured_ref': has_captured_ref}, name))

def Fingerprint(data: TensorLike, method: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Fingerprint', [data, method], {}, name))

def FixedLengthRecordDataset(filenames: TensorLike, header_bytes: TensorLike, record_bytes: TensorLike, footer_bytes: TensorLike, buffer_size: TensorLike, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FixedLengthRecordDataset', [filenames, header_bytes, record_bytes, footer_bytes, buffer_size], {'metadata': metadata}, name))

def FixedLengthRecordDatasetV2(filenames: TensorLike, header_bytes: TensorLike, record_bytes: TensorLike, footer_bytes: TensorLike, buffer_size: TensorLike, compression_type: TensorLike, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FixedLengthRecordDatasetV2', [filenames, header_bytes, record_bytes, footer_bytes, buffer_size, compression_type], {'metadata': metadata}, name))

def FixedLengthRecordReader(record_bytes: int, header_bytes: int = 0, footer_bytes: int = 0, hop_bytes: int = 0, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FixedLengthRecordReader', [], {'record_bytes': record_bytes, 'header_bytes': header_bytes, 'footer_bytes': footer_bytes, 'hop_bytes': hop_bytes, 'container': container, 'shared_name': shared_name}, name))

def FixedLengthRecordReaderV2(record_bytes: int, header_bytes: int = 0, footer_bytes: int = 0, hop_bytes: int = 0, container: str | bytes = '', shared_name: str | bytes = '', encoding: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FixedLengthRecordReaderV2', [], {'record_bytes': record_bytes, 'header_bytes': header_bytes, 'footer_bytes': footer_bytes, 'hop_bytes': hop_bytes, 'container': container, 'shared_name': shared_name, 'encoding': encoding}, name))

def FixedUnigramCandidateSampler(true_classes: TensorLike, num_true: int, num_sampled: int, unique: bool, range_max: int, vocab_file: str | bytes = '', distortion: float = 1.0, num_reserved_ids: int = 0, num_shards: int = 1, shard: int = 0, unigrams: Sequence[float] | None = None, seed: int = 0, seed2: int = 0, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('FixedUnigramCandidateSampler', [true_classes], {'num_true': num_true, 'num_sampled': num_sampled, 'unique': unique, 'range_max': range_max, 'vocab_file': vocab_file, 'distortion': distortion, 'num_reserved_ids': num_reserved_ids, 'num_shards': num_shards, 'shard': shard, 'unigrams': unigrams, 'seed': seed, 'seed2': seed2}, name))

def FlatMapDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FlatMapDataset', [input_dataset, other_arguments], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def Floor(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Floor', [x], {}, name))

def FloorDiv(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FloorDiv', [x, y], {}, name))

def FloorMod(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FloorMod', [x, y], {}, name))

def FlushSummaryWriter(writer: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('FlushSummaryWriter', [writer], {}, name))

def FractionalAvgPool(value: TensorLike, pooling_ratio: Sequence[float], pseudo_random: bool = False, overlapping: bool = False, deterministic: bool = False, seed: int = 0, seed2: int = 0, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('FractionalAvgPool', [value], {'pooling_ratio': pooling_ratio, 'pseudo_random': pseudo_random, 'overlapping': overlapping, 'deterministic': deterministic, 'seed': seed, 'seed2': seed2}, name))

def FractionalAvgPoolGrad(orig_input_tensor_shape: TensorLike, out_backprop: TensorLike, row_pooling_sequence: TensorLike, col_pooling_sequence: TensorLike, overlapping: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FractionalAvgPoolGrad', [orig_input_tensor_shape, out_backprop, row_pooling_sequence, col_pooling_sequence], {'overlapping': overlapping}, name))

def FractionalMaxPool(value: TensorLike, pooling_ratio: Sequence[float], pseudo_random: bool = False, overlapping: bool = False, deterministic: bool = False, seed: int = 0, seed2: int = 0, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('FractionalMaxPool', [value], {'pooling_ratio': pooling_ratio, 'pseudo_random': pseudo_random, 'overlapping': overlapping, 'deterministic': deterministic, 'seed': seed, 'seed2': seed2}, name))

def FractionalMaxPoolGrad(orig_input: TensorLike, orig_output: TensorLike, out_backprop: TensorLike, row_pooling_sequence: TensorLike, col_pooling_sequence: TensorLike, overlapping: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FractionalMaxPoolGrad', [orig_input, orig_output, out_backprop, row_pooling_sequence, col_pooling_sequence], {'overlapping': overlapping}, name))

def FresnelCos(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FresnelCos', [x], {}, name))

def FresnelSin(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('FresnelSin', [x], {}, name))

def FusedBatchNorm(x: TensorLike, scale: TensorLike, offset: TensorLike, mean: TensorLike, variance: TensorLike, epsilon: float = 0.0001, exponential_avg_factor: float = 1.0, data_format: str | bytes = 'NHWC', is_training: bool = True, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor, Tensor, Tensor]', _apply('FusedBatchNorm', [x, scale, offset, mean, variance], {'epsilon': epsilon, 'exponential_avg_factor': exponential_avg_factor, 'data_format': data_format, 'is_training': is_training}, name))

def FusedBatchNormGrad(y_backprop: TensorLike, x: TensorLike, scale: TensorLike, reserve_space_1: TensorLike, reserve_space_2: TensorLike, epsilon: float = 0.0001, data_format: str | bytes = 'NHWC', is_training: bool = True, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor, Tensor, Tensor]', _apply('FusedBatchNormGrad', [y_backprop, x, scale, reserve_space_1, reserve_space_2], {'epsilon': epsilon, 'data_format': data_format, 'is_training': is_training}, name))

def FusedBatchNormGradV2(y_backprop: TensorLike, x: TensorLike, scale: TensorLike, reserve_space_1: TensorLike, reserve_space_2: TensorLike, epsilon: float = 0.0001, data_format: str | bytes = 'NHWC', is_training: bool = True, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor, Tensor, Tensor]', _apply('FusedBatchNormGradV2', [y_backprop, x, scale, reserve_space_1, reserve_space_2], {'epsilon': epsilon, 'data_format': data_format, 'is_training': is_training}, name))

def FusedBatchNormGradV3(y_backprop: TensorLike, x: TensorLike, scale: TensorLike, reserve_space_1: TensorLike, reserve_space_2: TensorLike, reserve_space_3: TensorLike, epsilon: float = 0.0001, data_format: str | bytes = 'NHWC', is_training: bool = True, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor, Tensor, Tensor]', _apply('FusedBatchNormGradV3', [y_backprop, x, scale, reserve_space_1, reserve_space_2, reserve_space_3], {'epsilon': epsilon, 'data_format': data_format, 'is_training': is_training}, name))

def FusedBatchNormV2(x: TensorLike, scale: TensorLike, offset: TensorLike, mean: TensorLike, variance: TensorLike, epsilon: float = 0.0001, exponential_avg_factor: float = 1.0, data_format: str | bytes = 'NHWC', is_training: bool = True, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor, Tensor, Tensor]', _apply('FusedBatchNormV2', [x, scale, offset, mean, variance], {'epsilon': epsilon, 'exponential_avg_factor': exponential_avg_factor, 'data_format': data_format, 'is_training': is_training}, name))

def FusedBatchNormV3(x: TensorLike, scale: TensorLike, offset: TensorLike, mean: TensorLike, variance: TensorLike, epsilon: float = 0.0001, exponential_avg_factor: float = 1.0, data_format: str | bytes = 'NHWC', is_training: bool = True, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor, Tensor, Tensor, Tensor]', _apply('FusedBatchNormV3', [x, scale, offset, mean, variance], {'epsilon': epsilon, 'exponential_avg_factor': exponential_avg_factor, 'data_format': data_format, 'is_training': is_training}, name))

def Gather(params: TensorLike, indices: TensorLike, validate_indices: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Gather', [params, indices], {'validate_indices': validate_indices}, name))

def GatherNd(params: TensorLike, indices: TensorLike, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('GatherNd', [params, indices], {'bad_indices_policy': bad_indices_policy}, name))

def GatherV2(params: TensorLike, indices: TensorLike, axis: TensorLike, batch_dims: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('GatherV2', [params, indices, axis], {'batch_dims': batch_dims}, name))

def GeneratorDataset(init_func_other_args: Sequence[TensorLike], next_func_other_args: Sequence[TensorLike], finalize_func_other_args: Sequence[TensorLike], init_func: FunctionLike, next_func: FunctionLike, finalize_func: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('GeneratorDataset', [init_func_other_args, next_func_other_args, finalize_func_other_args], {'init_func': init_func, 'next_func': next_func, 'finalize_func': finalize_func, 'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def GetOptions(input_dataset: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('GetOptions', [input_dataset], {}, name))

def Greater(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Greater', [x, y], {}, name))

def GreaterEqual(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('GreaterEqual', [x, y], {}, name))

def GroupByReducerDataset(input_dataset: TensorLike, key_func_other_arguments: Sequence[TensorLike], init_func_other_arguments: Sequence[TensorLike], reduce_func_other_arguments: Sequence[TensorLike], finalize_func_other_arguments: Sequence[TensorLike], key_func: FunctionLike, init_func: FunctionLike, reduce_func: FunctionLike, finalize_func: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('GroupByReducerDataset', [input_dataset, key_func_other_arguments, init_func_other_arguments, reduce_func_other_arguments, finalize_func_other_arguments], {'key_func': key_func, 'init_func': init_func, 'reduce_func': reduce_func, 'finalize_func': finalize_func, 'output_types': output_types, 'output_shapes': output_shapes}, name))

def GroupByWindowDataset(input_dataset: TensorLike, key_func_other_arguments: Sequence[TensorLike], reduce_func_other_arguments: Sequence[TensorLike], window_size_func_other_arguments: Sequence[TensorLike], key_func: FunctionLike, reduce_func: FunctionLike, window_size_func: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('GroupByWindowDataset', [input_dataset, key_func_other_arguments, reduce_func_other_arguments, window_size_func_other_arguments], {'key_func': key_func, 'reduce_func': reduce_func, 'window_size_func': window_size_func, 'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def GuaranteeConst(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('GuaranteeConst', [input], {}, name))

def HSVToRGB(images: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('HSVToRGB', [images], {}, name))

def HashTable(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes = '', shared_name: str | bytes = '', use_node_name_sharing: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('HashTable', [], {'key_dtype': key_dtype, 'value_dtype': value_dtype, 'container': container, 'shared_name': shared_name, 'use_node_name_sharing': use_node_name_sharing}, name))

def HashTableV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes = '', shared_name: str | bytes = '', use_node_name_sharing: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('HashTableV2', [], {'key_dtype': key_dtype, 'value_dtype': value_dtype, 'container': container, 'shared_name': shared_name, 'use_node_name_sharing': use_node_name_sharing}, name))

def HistogramFixedWidth(values: TensorLike, value_range: TensorLike, nbins: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('HistogramFixedWidth', [values, value_range, nbins], {'dtype': dtype}, name))

def HistogramSummary(tag: TensorLike, values: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('HistogramSummary', [tag, values], {}, name))

def HostConst(value: object, dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('HostConst', [], {'value': value, 'dtype': dtype}, name))

def IFFT(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IFFT', [input], {}, name))

def IFFT2D(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IFFT2D', [input], {}, name))

def IFFT3D(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IFFT3D', [input], {}, name))

def IRFFT(input: TensorLike, fft_length: TensorLike, Treal: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IRFFT', [input, fft_length], {'Treal': Treal}, name))

def IRFFT2D(input: TensorLike, fft_length: TensorLike, Treal: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IRFFT2D', [input, fft_length], {'Treal': Treal}, name))

def IRFFT3D(input: TensorLike, fft_length: TensorLike, Treal: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IRFFT3D', [input, fft_length], {'Treal': Treal}, name))

def Identity(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Identity', [input], {}, name))

def IdentityN(input: Sequence[TensorLike], name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('IdentityN', [input], {}, name))

def IdentityReader(container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IdentityReader', [], {'container': container, 'shared_name': shared_name}, name))

def IdentityReaderV2(container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IdentityReaderV2', [], {'container': container, 'shared_name': shared_name}, name))

def If(cond: TensorLike, input: Sequence[TensorLike], Tout: Sequence[DTypeLike], then_branch: FunctionLike, else_branch: FunctionLike, output_shapes: Sequence[ShapeLike] | None = None, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('If', [cond, input], {'Tout': Tout, 'then_branch': then_branch, 'else_branch': else_branch, 'output_shapes': output_shapes}, name))

def Igamma(a: TensorLike, x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Igamma', [a, x], {}, name))

def IgammaGradA(a: TensorLike, x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IgammaGradA', [a, x], {}, name))

def Igammac(a: TensorLike, x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Igammac', [a, x], {}, name))

def IgnoreErrorsDataset(input_dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], log_warning: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IgnoreErrorsDataset', [input_dataset], {'output_types': output_types, 'output_shapes': output_shapes, 'log_warning': log_warning}, name))

def Imag(input: TensorLike, Tout: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Imag', [input], {'Tout': Tout}, name))

def ImageProjectiveTransformV2(images: TensorLike, transforms: TensorLike, output_shape: TensorLike, interpolation: str | bytes, fill_mode: str | bytes = 'CONSTANT', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ImageProjectiveTransformV2', [images, transforms, output_shape], {'interpolation': interpolation, 'fill_mode': fill_mode}, name))

def ImageProjectiveTransformV3(images: TensorLike, transforms: TensorLike, output_shape: TensorLike, fill_value: TensorLike, interpolation: str | bytes, fill_mode: str | bytes = 'CONSTANT', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ImageProjectiveTransformV3', [images, transforms, output_shape, fill_value], {'interpolation': interpolation, 'fill_mode': fill_mode}, name))

def ImageSummary(tag: TensorLike, tensor: TensorLike, max_images: int = 3, bad_color: object | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ImageSummary', [tag, tensor], {'max_images': max_images, 'bad_color': bad_color}, name))

def ImportEvent(writer: TensorLike, event: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ImportEvent', [writer, event], {}, name))

def InTopK(predictions: TensorLike, targets: TensorLike, k: int, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('InTopK', [predictions, targets], {'k': k}, name))

def InTopKV2(predictions: TensorLike, targets: TensorLike, k: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('InTopKV2', [predictions, targets, k], {}, name))

def InitializeTable(table_handle: TensorLike, keys: TensorLike, values: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('InitializeTable', [table_handle, keys, values], {}, name))

def InitializeTableFromDataset(table_handle: TensorLike, dataset: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('InitializeTableFromDataset', [table_handle, dataset], {}, name))

def InitializeTableFromTextFile(table_handle: TensorLike, filename: TensorLike, key_index: int, value_index: int, vocab_size: int = -1, delimiter: str | bytes = '\t', offset: int = 0, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('InitializeTableFromTextFile', [table_handle, filename], {'key_index': key_index, 'value_index': value_index, 'vocab_size': vocab_size, 'delimiter': delimiter, 'offset': offset}, name))

def InitializeTableFromTextFileV2(table_handle: TensorLike, filename: TensorLike, key_index: int, value_index: int, vocab_size: int = -1, delimiter: str | bytes = '\t', offset: int = 0, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('InitializeTableFromTextFileV2', [table_handle, filename], {'key_index': key_index, 'value_index': value_index, 'vocab_size': vocab_size, 'delimiter': delimiter, 'offset': offset}, name))

def InitializeTableV2(table_handle: TensorLike, keys: TensorLike, values: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('InitializeTableV2', [table_handle, keys, values], {}, name))

def InplaceAdd(x: TensorLike, i: TensorLike, v: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('InplaceAdd', [x, i, v], {}, name))

def InplaceSub(x: TensorLike, i: TensorLike, v: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('InplaceSub', [x, i, v], {}, name))

def InplaceUpdate(x: TensorLike, i: TensorLike, v: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('InplaceUpdate', [x, i, v], {}, name))

def InterleaveDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], cycle_length: TensorLike, block_length: TensorLike, f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('InterleaveDataset', [input_dataset, other_arguments, cycle_length, block_length], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def Inv(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Inv', [x], {}, name))

def InvGrad(y: TensorLike, dy: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('InvGrad', [y, dy], {}, name))

def Invert(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Invert', [x], {}, name))

def InvertPermutation(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('InvertPermutation', [x], {}, name))

def IsFinite(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IsFinite', [x], {}, name))

def IsInf(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IsInf', [x], {}, name))

def IsNan(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IsNan', [x], {}, name))

def IsVariableInitialized(ref: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IsVariableInitialized', [ref], {}, name))

def Iterator(shared_name: str | bytes, container: str | bytes, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Iterator', [], {'shared_name': shared_name, 'container': container, 'output_types': output_types, 'output_shapes': output_shapes}, name))

def IteratorFromStringHandle(string_handle: TensorLike, output_types: Sequence[DTypeLike] | None = None, output_shapes: Sequence[ShapeLike] | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IteratorFromStringHandle', [string_handle], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def IteratorFromStringHandleV2(string_handle: TensorLike, output_types: Sequence[DTypeLike] | None = None, output_shapes: Sequence[ShapeLike] | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IteratorFromStringHandleV2', [string_handle], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def IteratorGetDevice(resource: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IteratorGetDevice', [resource], {}, name))

def IteratorGetNext(iterator: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('IteratorGetNext', [iterator], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def IteratorGetNextAsOptional(iterator: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IteratorGetNextAsOptional', [iterator], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def IteratorGetNextSync(iterator: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('IteratorGetNextSync', [iterator], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def IteratorToStringHandle(resource_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IteratorToStringHandle', [resource_handle], {}, name))

def IteratorV2(shared_name: str | bytes, container: str | bytes, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('IteratorV2', [], {'shared_name': shared_name, 'container': container, 'output_types': output_types, 'output_shapes': output_shapes}, name))

def L2Loss(t: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('L2Loss', [t], {}, name))

def LRN(input: TensorLike, depth_radius: int = 5, bias: float = 1.0, alpha: float = 1.0, beta: float = 0.5, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LRN', [input], {'depth_radius': depth_radius, 'bias': bias, 'alpha': alpha, 'beta': beta}, name))

def LRNGrad(input_grads: TensorLike, input_image: TensorLike, output_image: TensorLike, depth_radius: int = 5, bias: float = 1.0, alpha: float = 1.0, beta: float = 0.5, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LRNGrad', [input_grads, input_image, output_image], {'depth_radius': depth_radius, 'bias': bias, 'alpha': alpha, 'beta': beta}, name))

def LeakyRelu(features: TensorLike, alpha: float = 0.2, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LeakyRelu', [features], {'alpha': alpha}, name))

def LeakyReluGrad(gradients: TensorLike, features: TensorLike, alpha: float = 0.2, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LeakyReluGrad', [gradients, features], {'alpha': alpha}, name))

def LearnedUnigramCandidateSampler(true_classes: TensorLike, num_true: int, num_sampled: int, unique: bool, range_max: int, seed: int = 0, seed2: int = 0, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('LearnedUnigramCandidateSampler', [true_classes], {'num_true': num_true, 'num_sampled': num_sampled, 'unique': unique, 'range_max': range_max, 'seed': seed, 'seed2': seed2}, name))

def LeftShift(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LeftShift', [x, y], {}, name))

def LegacyParallelInterleaveDatasetV2(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], cycle_length: TensorLike, block_length: TensorLike, buffer_output_elements: TensorLike, prefetch_input_elements: TensorLike, f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], deterministic: str | bytes = 'default', metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LegacyParallelInterleaveDatasetV2', [input_dataset, other_arguments, cycle_length, block_length, buffer_output_elements, prefetch_input_elements], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'deterministic': deterministic, 'metadata': metadata}, name))

def Less(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Less', [x, y], {}, name))

def LessEqual(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LessEqual', [x, y], {}, name))

def Lgamma(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Lgamma', [x], {}, name))

def LinSpace(start: TensorLike, stop: TensorLike, num: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LinSpace', [start, stop, num], {}, name))

def ListDataset(tensors: Sequence[TensorLike], output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ListDataset', [tensors], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def ListDiff(x: TensorLike, y: TensorLike, out_idx: DTypeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('ListDiff', [x, y], {'out_idx': out_idx}, name))

def Log(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Log', [x], {}, name))

def Log1p(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Log1p', [x], {}, name))

def LogMatrixDeterminant(input: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('LogMatrixDeterminant', [input], {}, name))

def LogSoftmax(logits: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LogSoftmax', [logits], {}, name))

def LogUniformCandidateSampler(true_classes: TensorLike, num_true: int, num_sampled: int, unique: bool, range_max: int, seed: int = 0, seed2: int = 0, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('LogUniformCandidateSampler', [true_classes], {'num_true': num_true, 'num_sampled': num_sampled, 'unique': unique, 'range_max': range_max, 'seed': seed, 'seed2': seed2}, name))

def LogicalAnd(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LogicalAnd', [x, y], {}, name))

def LogicalNot(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LogicalNot', [x], {}, name))

def LogicalOr(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LogicalOr', [x, y], {}, name))

def LookupTableExport(table_handle: TensorLike, Tkeys: DTypeLike, Tvalues: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('LookupTableExport', [table_handle], {'Tkeys': Tkeys, 'Tvalues': Tvalues}, name))

def LookupTableExportV2(table_handle: TensorLike, Tkeys: DTypeLike, Tvalues: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('LookupTableExportV2', [table_handle], {'Tkeys': Tkeys, 'Tvalues': Tvalues}, name))

def LookupTableFind(table_handle: TensorLike, keys: TensorLike, default_value: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LookupTableFind', [table_handle, keys, default_value], {}, name))

def LookupTableFindV2(table_handle: TensorLike, keys: TensorLike, default_value: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LookupTableFindV2', [table_handle, keys, default_value], {}, name))

def LookupTableImport(table_handle: TensorLike, keys: TensorLike, values: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('LookupTableImport', [table_handle, keys, values], {}, name))

def LookupTableImportV2(table_handle: TensorLike, keys: TensorLike, values: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('LookupTableImportV2', [table_handle, keys, values], {}, name))

def LookupTableInsert(table_handle: TensorLike, keys: TensorLike, values: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('LookupTableInsert', [table_handle, keys, values], {}, name))

def LookupTableInsertV2(table_handle: TensorLike, keys: TensorLike, values: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('LookupTableInsertV2', [table_handle, keys, values], {}, name))

def LookupTableRemoveV2(table_handle: TensorLike, keys: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('LookupTableRemoveV2', [table_handle, keys], {}, name))

def LookupTableSize(table_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LookupTableSize', [table_handle], {}, name))

def LookupTableSizeV2(table_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LookupTableSizeV2', [table_handle], {}, name))

def LoopCond(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LoopCond', [input], {}, name))

def LowerBound(sorted_inputs: TensorLike, values: TensorLike, out_type: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('LowerBound', [sorted_inputs, values], {'out_type': out_type}, name))

def Lu(input: TensorLike, output_idx_type: DTypeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('Lu', [input], {'output_idx_type': output_idx_type}, name))

def MakeIterator(dataset: TensorLike, iterator: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('MakeIterator', [dataset, iterator], {}, name))

def MapAndBatchDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], batch_size: TensorLike, num_parallel_calls: TensorLike, drop_remainder: TensorLike, f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], preserve_cardinality: bool = False, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MapAndBatchDataset', [input_dataset, other_arguments, batch_size, num_parallel_calls, drop_remainder], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'preserve_cardinality': preserve_cardinality, 'metadata': metadata}, name))

def MapDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], use_inter_op_parallelism: bool = True, preserve_cardinality: bool = False, force_synchronous: bool = False, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MapDataset', [input_dataset, other_arguments], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'use_inter_op_parallelism': use_inter_op_parallelism, 'preserve_cardinality': preserve_cardinality, 'force_synchronous': force_synchronous, 'metadata': metadata}, name))

def MatMul(a: TensorLike, b: TensorLike, transpose_a: bool = False, transpose_b: bool = False, grad_a: bool = False, grad_b: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatMul', [a, b], {'transpose_a': transpose_a, 'transpose_b': transpose_b, 'grad_a': grad_a, 'grad_b': grad_b}, name))

def MatchingFiles(pattern: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatchingFiles', [pattern], {}, name))

def MatchingFilesDataset(patterns: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatchingFilesDataset', [patterns], {}, name))

def MatrixBandPart(input: TensorLike, num_lower: TensorLike, num_upper: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixBandPart', [input, num_lower, num_upper], {}, name))

def MatrixDeterminant(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixDeterminant', [input], {}, name))

def MatrixDiag(diagonal: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixDiag', [diagonal], {}, name))

def MatrixDiagPart(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixDiagPart', [input], {}, name))

def MatrixDiagPartV2(input: TensorLike, k: TensorLike, padding_value: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixDiagPartV2', [input, k, padding_value], {}, name))

def MatrixDiagPartV3(input: TensorLike, k: TensorLike, padding_value: TensorLike, align: str | bytes = 'RIGHT_LEFT', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixDiagPartV3', [input, k, padding_value], {'align': align}, name))

def MatrixDiagV2(diagonal: TensorLike, k: TensorLike, num_rows: TensorLike, num_cols: TensorLike, padding_value: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixDiagV2', [diagonal, k, num_rows, num_cols, padding_value], {}, name))

def MatrixDiagV3(diagonal: TensorLike, k: TensorLike, num_rows: TensorLike, num_cols: TensorLike, padding_value: TensorLike, align: str | bytes = 'RIGHT_LEFT', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixDiagV3', [diagonal, k, num_rows, num_cols, padding_value], {'align': align}, name))

def MatrixInverse(input: TensorLike, adjoint: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixInverse', [input], {'adjoint': adjoint}, name))

def MatrixSetDiag(input: TensorLike, diagonal: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixSetDiag', [input, diagonal], {}, name))

def MatrixSetDiagV2(input: TensorLike, diagonal: TensorLike, k: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixSetDiagV2', [input, diagonal, k], {}, name))

def MatrixSetDiagV3(input: TensorLike, diagonal: TensorLike, k: TensorLike, align: str | bytes = 'RIGHT_LEFT', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixSetDiagV3', [input, diagonal, k], {'align': align}, name))

def MatrixSolve(matrix: TensorLike, rhs: TensorLike, adjoint: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixSolve', [matrix, rhs], {'adjoint': adjoint}, name))

def MatrixSolveLs(matrix: TensorLike, rhs: TensorLike, l2_regularizer: TensorLike, fast: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixSolveLs', [matrix, rhs, l2_regularizer], {'fast': fast}, name))

def MatrixTriangularSolve(matrix: TensorLike, rhs: TensorLike, lower: bool = True, adjoint: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MatrixTriangularSolve', [matrix, rhs], {'lower': lower, 'adjoint': adjoint}, name))

def Max(input: TensorLike, reduction_indices: TensorLike, keep_dims: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Max', [input, reduction_indices], {'keep_dims': keep_dims}, name))

def MaxIntraOpParallelismDataset(input_dataset: TensorLike, max_intra_op_parallelism: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxIntraOpParallelismDataset', [input_dataset, max_intra_op_parallelism], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def MaxPool(input: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] = (), data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxPool', [input], {'ksize': ksize, 'strides': strides, 'padding': padding, 'explicit_paddings': explicit_paddings, 'data_format': data_format}, name))

def MaxPool3D(input: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes = 'NDHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxPool3D', [input], {'ksize': ksize, 'strides': strides, 'padding': padding, 'data_format': data_format}, name))

def MaxPool3DGrad(orig_input: TensorLike, orig_output: TensorLike, grad: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes = 'NDHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxPool3DGrad', [orig_input, orig_output, grad], {'ksize': ksize, 'strides': strides, 'padding': padding, 'data_format': data_format}, name))

def MaxPool3DGradGrad(orig_input: TensorLike, orig_output: TensorLike, grad: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes = 'NDHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxPool3DGradGrad', [orig_input, orig_output, grad], {'ksize': ksize, 'strides': strides, 'padding': padding, 'data_format': data_format}, name))

def MaxPoolGrad(orig_input: TensorLike, orig_output: TensorLike, grad: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] = (), data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxPoolGrad', [orig_input, orig_output, grad], {'ksize': ksize, 'strides': strides, 'padding': padding, 'explicit_paddings': explicit_paddings, 'data_format': data_format}, name))

def MaxPoolGradGrad(orig_input: TensorLike, orig_output: TensorLike, grad: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxPoolGradGrad', [orig_input, orig_output, grad], {'ksize': ksize, 'strides': strides, 'padding': padding, 'data_format': data_format}, name))

def MaxPoolGradGradV2(orig_input: TensorLike, orig_output: TensorLike, grad: TensorLike, ksize: TensorLike, strides: TensorLike, padding: str | bytes, data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxPoolGradGradV2', [orig_input, orig_output, grad, ksize, strides], {'padding': padding, 'data_format': data_format}, name))

def MaxPoolGradGradWithArgmax(input: TensorLike, grad: TensorLike, argmax: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, include_batch_in_index: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxPoolGradGradWithArgmax', [input, grad, argmax], {'ksize': ksize, 'strides': strides, 'padding': padding, 'include_batch_in_index': include_batch_in_index}, name))

def MaxPoolGradV2(orig_input: TensorLike, orig_output: TensorLike, grad: TensorLike, ksize: TensorLike, strides: TensorLike, padding: str | bytes, data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxPoolGradV2', [orig_input, orig_output, grad, ksize, strides], {'padding': padding, 'data_format': data_format}, name))

def MaxPoolGradWithArgmax(input: TensorLike, grad: TensorLike, argmax: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, include_batch_in_index: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxPoolGradWithArgmax', [input, grad, argmax], {'ksize': ksize, 'strides': strides, 'padding': padding, 'include_batch_in_index': include_batch_in_index}, name))

def MaxPoolV2(input: TensorLike, ksize: TensorLike, strides: TensorLike, padding: str | bytes, data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MaxPoolV2', [input, ksize, strides], {'padding': padding, 'data_format': data_format}, name))

def MaxPoolWithArgmax(input: TensorLike, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, Targmax: DTypeLike | None = None, include_batch_in_index: bool = False, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('MaxPoolWithArgmax', [input], {'ksize': ksize, 'strides': strides, 'padding': padding, 'Targmax': Targmax, 'include_batch_in_index': include_batch_in_index}, name))

def Maximum(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Maximum', [x, y], {}, name))

def Mean(input: TensorLike, reduction_indices: TensorLike, keep_dims: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Mean', [input, reduction_indices], {'keep_dims': keep_dims}, name))

def Merge(inputs: Sequence[TensorLike], name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('Merge', [inputs], {}, name))

def MergeSummary(inputs: Sequence[TensorLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MergeSummary', [inputs], {}, name))

def MergeV2Checkpoints(checkpoint_prefixes: TensorLike, destination_prefix: TensorLike, delete_old_dirs: bool = True, allow_missing_files: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('MergeV2Checkpoints', [checkpoint_prefixes, destination_prefix], {'delete_old_dirs': delete_old_dirs, 'allow_missing_files': allow_missing_files}, name))

def Mfcc(spectrogram: TensorLike, sample_rate: TensorLike, upper_frequency_limit: float = 4000.0, lower_frequency_limit: float = 20.0, filterbank_channel_count: int = 40, dct_coefficient_count: int = 13, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Mfcc', [spectrogram, sample_rate], {'upper_frequency_limit': upper_frequency_limit, 'lower_frequency_limit': lower_frequency_limit, 'filterbank_channel_count': filterbank_channel_count, 'dct_coefficient_count': dct_coefficient_count}, name))

def Min(input: TensorLike, reduction_indices: TensorLike, keep_dims: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Min', [input, reduction_indices], {'keep_dims': keep_dims}, name))

def Minimum(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Minimum', [x, y], {}, name))

def MirrorPad(input: TensorLike, paddings: TensorLike, mode: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MirrorPad', [input, paddings], {'mode': mode}, name))

def MirrorPadGrad(input: TensorLike, paddings: TensorLike, mode: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MirrorPadGrad', [input, paddings], {'mode': mode}, name))

def Mod(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Mod', [x, y], {}, name))

def ModelDataset(input_dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], algorithm: int = 0, cpu_budget: int = 0, ram_budget: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ModelDataset', [input_dataset], {'output_types': output_types, 'output_shapes': output_shapes, 'algorithm': algorithm, 'cpu_budget': cpu_budget, 'ram_budget': ram_budget}, name))

def Mul(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Mul', [x, y], {}, name))

def MulNoNan(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MulNoNan', [x, y], {}, name))

def MultiDeviceIterator(devices: Sequence[str | bytes], shared_name: str | bytes, container: str | bytes, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MultiDeviceIterator', [], {'devices': devices, 'shared_name': shared_name, 'container': container, 'output_types': output_types, 'output_shapes': output_shapes}, name))

def MultiDeviceIteratorFromStringHandle(string_handle: TensorLike, output_types: Sequence[DTypeLike] | None = None, output_shapes: Sequence[ShapeLike] | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MultiDeviceIteratorFromStringHandle', [string_handle], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def MultiDeviceIteratorGetNextFromShard(multi_device_iterator: TensorLike, shard_num: TensorLike, incarnation_id: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('MultiDeviceIteratorGetNextFromShard', [multi_device_iterator, shard_num, incarnation_id], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def MultiDeviceIteratorInit(dataset: TensorLike, multi_device_iterator: TensorLike, max_buffer_size: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MultiDeviceIteratorInit', [dataset, multi_device_iterator, max_buffer_size], {}, name))

def MultiDeviceIteratorToStringHandle(multi_device_iterator: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MultiDeviceIteratorToStringHandle', [multi_device_iterator], {}, name))

def Multinomial(logits: TensorLike, num_samples: TensorLike, seed: int = 0, seed2: int = 0, output_dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Multinomial', [logits, num_samples], {'seed': seed, 'seed2': seed2, 'output_dtype': output_dtype}, name))

def MutableDenseHashTable(empty_key: TensorLike, value_dtype: DTypeLike, container: str | bytes = '', shared_name: str | bytes = '', use_node_name_sharing: bool = False, value_shape: ShapeLike | None = None, initial_num_buckets: int = 131072, max_load_factor: float = 0.8, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MutableDenseHashTable', [empty_key], {'value_dtype': value_dtype, 'container': container, 'shared_name': shared_name, 'use_node_name_sharing': use_node_name_sharing, 'value_shape': value_shape, 'initial_num_buckets': initial_num_buckets, 'max_load_factor': max_load_factor}, name))

def MutableDenseHashTableV2(empty_key: TensorLike, deleted_key: TensorLike, value_dtype: DTypeLike, container: str | bytes = '', shared_name: str | bytes = '', use_node_name_sharing: bool = False, value_shape: ShapeLike | None = None, initial_num_buckets: int = 131072, max_load_factor: float = 0.8, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MutableDenseHashTableV2', [empty_key, deleted_key], {'value_dtype': value_dtype, 'container': container, 'shared_name': shared_name, 'use_node_name_sharing': use_node_name_sharing, 'value_shape': value_shape, 'initial_num_buckets': initial_num_buckets, 'max_load_factor': max_load_factor}, name))

def MutableHashTable(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes = '', shared_name: str | bytes = '', use_node_name_sharing: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MutableHashTable', [], {'key_dtype': key_dtype, 'value_dtype': value_dtype, 'container': container, 'shared_name': shared_name, 'use_node_name_sharing': use_node_name_sharing}, name))

def MutableHashTableOfTensors(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes = '', shared_name: str | bytes = '', use_node_name_sharing: bool = False, value_shape: ShapeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MutableHashTableOfTensors', [], {'key_dtype': key_dtype, 'value_dtype': value_dtype, 'container': container, 'shared_name': shared_name, 'use_node_name_sharing': use_node_name_sharing, 'value_shape': value_shape}, name))

def MutableHashTableOfTensorsV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes = '', shared_name: str | bytes = '', use_node_name_sharing: bool = False, value_shape: ShapeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MutableHashTableOfTensorsV2', [], {'key_dtype': key_dtype, 'value_dtype': value_dtype, 'container': container, 'shared_name': shared_name, 'use_node_name_sharing': use_node_name_sharing, 'value_shape': value_shape}, name))

def MutableHashTableV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes = '', shared_name: str | bytes = '', use_node_name_sharing: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MutableHashTableV2', [], {'key_dtype': key_dtype, 'value_dtype': value_dtype, 'container': container, 'shared_name': shared_name, 'use_node_name_sharing': use_node_name_sharing}, name))

def MutexLock(mutex: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MutexLock', [mutex], {}, name))

def MutexV2(container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('MutexV2', [], {'container': container, 'shared_name': shared_name}, name))

def Ndtri(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Ndtri', [x], {}, name))

def Neg(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Neg', [x], {}, name))

def NextAfter(x1: TensorLike, x2: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('NextAfter', [x1, x2], {}, name))

def NextIteration(data: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('NextIteration', [data], {}, name))

def NoOp(name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('NoOp', [], {}, name))

def NonDeterministicInts(shape: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('NonDeterministicInts', [shape], {'dtype': dtype}, name))

def NonMaxSuppression(boxes: TensorLike, scores: TensorLike, max_output_size: TensorLike, iou_threshold: float = 0.5, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('NonMaxSuppression', [boxes, scores, max_output_size], {'iou_threshold': iou_threshold}, name))

def NonMaxSuppressionV2(boxes: TensorLike, scores: TensorLike, max_output_size: TensorLike, iou_threshold: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('NonMaxSuppressionV2', [boxes, scores, max_output_size, iou_threshold], {}, name))

def NonMaxSuppressionV3(boxes: TensorLike, scores: TensorLike, max_output_size: TensorLike, iou_threshold: TensorLike, score_threshold: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('NonMaxSuppressionV3', [boxes, scores, max_output_size, iou_threshold, score_threshold], {}, name))

def NonMaxSuppressionV4(boxes: TensorLike, scores: TensorLike, max_output_size: TensorLike, iou_threshold: TensorLike, score_threshold: TensorLike, pad_to_max_output_size: bool = False, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('NonMaxSuppressionV4', [boxes, scores, max_output_size, iou_threshold, score_threshold], {'pad_to_max_output_size': pad_to_max_output_size}, name))

def NonMaxSuppressionV5(boxes: TensorLike, scores: TensorLike, max_output_size: TensorLike, iou_threshold: TensorLike, score_threshold: TensorLike, soft_nms_sigma: TensorLike, pad_to_max_output_size: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('NonMaxSuppressionV5', [boxes, scores, max_output_size, iou_threshold, score_threshold, soft_nms_sigma], {'pad_to_max_output_size': pad_to_max_output_size}, name))

def NonMaxSuppressionWithOverlaps(overlaps: TensorLike, scores: TensorLike, max_output_size: TensorLike, overlap_threshold: TensorLike, score_threshold: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('NonMaxSuppressionWithOverlaps', [overlaps, scores, max_output_size, overlap_threshold, score_threshold], {}, name))

def NonSerializableDataset(input_dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('NonSerializableDataset', [input_dataset], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def NotEqual(x: TensorLike, y: TensorLike, incompatible_shape_error: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('NotEqual', [x, y], {'incompatible_shape_error': incompatible_shape_error}, name))

def NthElement(input: TensorLike, n: TensorLike, reverse: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('NthElement', [input, n], {'reverse': reverse}, name))

def OneHot(indices: TensorLike, depth: TensorLike, on_value: TensorLike, off_value: TensorLike, axis: int = -1, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('OneHot', [indices, depth, on_value, off_value], {'axis': axis}, name))

def OneShotIterator(dataset_factory: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('OneShotIterator', [], {'dataset_factory': dataset_factory, 'output_types': output_types, 'output_shapes': output_shapes, 'container': container, 'shared_name': shared_name}, name))

def OnesLike(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('OnesLike', [x], {}, name))

def OptimizeDataset(input_dataset: TensorLike, optimizations: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], optimization_configs: Sequence[str | bytes] | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('OptimizeDataset', [input_dataset, optimizations], {'output_types': output_types, 'output_shapes': output_shapes, 'optimization_configs': optimization_configs}, name))

def OptimizeDatasetV2(input_dataset: TensorLike, optimizations_enabled: TensorLike, optimizations_disabled: TensorLike, optimizations_default: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], optimization_configs: Sequence[str | bytes] | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('OptimizeDatasetV2', [input_dataset, optimizations_enabled, optimizations_disabled, optimizations_default], {'output_types': output_types, 'output_shapes': output_shapes, 'optimization_configs': optimization_configs}, name))

def OptionalFromValue(components: Sequence[TensorLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('OptionalFromValue', [components], {}, name))

def OptionalGetValue(optional: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('OptionalGetValue', [optional], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def OptionalHasValue(optional: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('OptionalHasValue', [optional], {}, name))

def OptionalNone(name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('OptionalNone', [], {}, name))

def OptionsDataset(input_dataset: TensorLike, serialized_options: str | bytes, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('OptionsDataset', [input_dataset], {'serialized_options': serialized_options, 'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def Pack(values: Sequence[TensorLike], axis: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Pack', [values], {'axis': axis}, name))

def Pad(input: TensorLike, paddings: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Pad', [input, paddings], {}, name))

def PadV2(input: TensorLike, paddings: TensorLike, constant_values: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PadV2', [input, paddings, constant_values], {}, name))

def PaddedBatchDataset(input_dataset: TensorLike, batch_size: TensorLike, padded_shapes: Sequence[TensorLike], padding_values: Sequence[TensorLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PaddedBatchDataset', [input_dataset, batch_size, padded_shapes, padding_values], {'output_shapes': output_shapes, 'metadata': metadata}, name))

def PaddedBatchDatasetV2(input_dataset: TensorLike, batch_size: TensorLike, padded_shapes: Sequence[TensorLike], padding_values: Sequence[TensorLike], drop_remainder: TensorLike, output_shapes: Sequence[ShapeLike], parallel_copy: bool = False, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PaddedBatchDatasetV2', [input_dataset, batch_size, padded_shapes, padding_values, drop_remainder], {'output_shapes': output_shapes, 'parallel_copy': parallel_copy, 'metadata': metadata}, name))

def PaddingFIFOQueue(component_types: Sequence[DTypeLike], shapes: Sequence[ShapeLike] | None = None, capacity: int = -1, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PaddingFIFOQueue', [], {'component_types': component_types, 'shapes': shapes, 'capacity': capacity, 'container': container, 'shared_name': shared_name}, name))

def PaddingFIFOQueueV2(component_types: Sequence[DTypeLike], shapes: Sequence[ShapeLike] | None = None, capacity: int = -1, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PaddingFIFOQueueV2', [], {'component_types': component_types, 'shapes': shapes, 'capacity': capacity, 'container': container, 'shared_name': shared_name}, name))

def ParallelBatchDataset(input_dataset: TensorLike, batch_size: TensorLike, num_parallel_calls: TensorLike, drop_remainder: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], parallel_copy: bool = False, deterministic: str | bytes = 'default', metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParallelBatchDataset', [input_dataset, batch_size, num_parallel_calls, drop_remainder], {'output_types': output_types, 'output_shapes': output_shapes, 'parallel_copy': parallel_copy, 'deterministic': deterministic, 'metadata': metadata}, name))

def ParallelConcat(values: Sequence[TensorLike], shape: ShapeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParallelConcat', [values], {'shape': shape}, name))

def ParallelDynamicStitch(indices: Sequence[TensorLike], data: Sequence[TensorLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParallelDynamicStitch', [indices, data], {}, name))

def ParallelInterleaveDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], cycle_length: TensorLike, block_length: TensorLike, sloppy: TensorLike, buffer_output_elements: TensorLike, prefetch_input_elements: TensorLike, f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParallelInterleaveDataset', [input_dataset, other_arguments, cycle_length, block_length, sloppy, buffer_output_elements, prefetch_input_elements], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def ParallelInterleaveDatasetV2(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], cycle_length: TensorLike, block_length: TensorLike, num_parallel_calls: TensorLike, f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], sloppy: bool = False, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParallelInterleaveDatasetV2', [input_dataset, other_arguments, cycle_length, block_length, num_parallel_calls], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'sloppy': sloppy, 'metadata': metadata}, name))

def ParallelInterleaveDatasetV3(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], cycle_length: TensorLike, block_length: TensorLike, num_parallel_calls: TensorLike, f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], deterministic: str | bytes = 'default', metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParallelInterleaveDatasetV3', [input_dataset, other_arguments, cycle_length, block_length, num_parallel_calls], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'deterministic': deterministic, 'metadata': metadata}, name))

def ParallelInterleaveDatasetV4(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], cycle_length: TensorLike, block_length: TensorLike, buffer_output_elements: TensorLike, prefetch_input_elements: TensorLike, num_parallel_calls: TensorLike, f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], deterministic: str | bytes = 'default', metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParallelInterleaveDatasetV4', [input_dataset, other_arguments, cycle_length, block_length, buffer_output_elements, prefetch_input_elements, num_parallel_calls], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'deterministic': deterministic, 'metadata': metadata}, name))

def ParallelMapDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], num_parallel_calls: TensorLike, f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], use_inter_op_parallelism: bool = True, sloppy: bool = False, preserve_cardinality: bool = False, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParallelMapDataset', [input_dataset, other_arguments, num_parallel_calls], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'use_inter_op_parallelism': use_inter_op_parallelism, 'sloppy': sloppy, 'preserve_cardinality': preserve_cardinality, 'metadata': metadata}, name))

def ParallelMapDatasetV2(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], num_parallel_calls: TensorLike, f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], use_inter_op_parallelism: bool = True, deterministic: str | bytes = 'default', preserve_cardinality: bool = False, use_unbounded_threadpool: bool = False, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParallelMapDatasetV2', [input_dataset, other_arguments, num_parallel_calls], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'use_inter_op_parallelism': use_inter_op_parallelism, 'deterministic': deterministic, 'preserve_cardinality': preserve_cardinality, 'use_unbounded_threadpool': use_unbounded_threadpool, 'metadata': metadata}, name))

def ParameterizedTruncatedNormal(shape: TensorLike, means: TensorLike, stdevs: TensorLike, minvals: TensorLike, maxvals: TensorLike, seed: int = 0, seed2: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParameterizedTruncatedNormal', [shape, means, stdevs, minvals, maxvals], {'seed': seed, 'seed2': seed2}, name))

def ParseExample(serialized: TensorLike, names: TensorLike, sparse_keys: Sequence[TensorLike], dense_keys: Sequence[TensorLike], dense_defaults: Sequence[TensorLike], sparse_types: Sequence[DTypeLike], dense_shapes: Sequence[ShapeLike], name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor]]:
    return _t.cast('tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor]]', _apply('ParseExample', [serialized, names, sparse_keys, dense_keys, dense_defaults], {'sparse_types': sparse_types, 'dense_shapes': dense_shapes}, name))

def ParseExampleDataset(input_dataset: TensorLike, num_parallel_calls: TensorLike, dense_defaults: Sequence[TensorLike], sparse_keys: Sequence[str | bytes], dense_keys: Sequence[str | bytes], sparse_types: Sequence[DTypeLike], dense_shapes: Sequence[ShapeLike], output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], sloppy: bool = False, ragged_keys: Sequence[str | bytes] | None = None, ragged_value_types: Sequence[DTypeLike] | None = None, ragged_split_types: Sequence[DTypeLike] | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParseExampleDataset', [input_dataset, num_parallel_calls, dense_defaults], {'sparse_keys': sparse_keys, 'dense_keys': dense_keys, 'sparse_types': sparse_types, 'dense_shapes': dense_shapes, 'output_types': output_types, 'output_shapes': output_shapes, 'sloppy': sloppy, 'ragged_keys': ragged_keys, 'ragged_value_types': ragged_value_types, 'ragged_split_types': ragged_split_types}, name))

def ParseExampleDatasetV2(input_dataset: TensorLike, num_parallel_calls: TensorLike, dense_defaults: Sequence[TensorLike], sparse_keys: Sequence[str | bytes], dense_keys: Sequence[str | bytes], sparse_types: Sequence[DTypeLike], dense_shapes: Sequence[ShapeLike], output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], deterministic: str | bytes = 'default', ragged_keys: Sequence[str | bytes] | None = None, ragged_value_types: Sequence[DTypeLike] | None = None, ragged_split_types: Sequence[DTypeLike] | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParseExampleDatasetV2', [input_dataset, num_parallel_calls, dense_defaults], {'sparse_keys': sparse_keys, 'dense_keys': dense_keys, 'sparse_types': sparse_types, 'dense_shapes': dense_shapes, 'output_types': output_types, 'output_shapes': output_shapes, 'deterministic': deterministic, 'ragged_keys': ragged_keys, 'ragged_value_types': ragged_value_types, 'ragged_split_types': ragged_split_types}, name))

def ParseExampleV2(serialized: TensorLike, names: TensorLike, sparse_keys: TensorLike, dense_keys: TensorLike, ragged_keys: TensorLike, dense_defaults: Sequence[TensorLike], num_sparse: int, sparse_types: Sequence[DTypeLike], ragged_value_types: Sequence[DTypeLike], ragged_split_types: Sequence[DTypeLike], dense_shapes: Sequence[ShapeLike], name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]:
    return _t.cast('tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]', _apply('ParseExampleV2', [serialized, names, sparse_keys, dense_keys, ragged_keys, dense_defaults], {'num_sparse': num_sparse, 'sparse_types': sparse_types, 'ragged_value_types': ragged_value_types, 'ragged_split_types': ragged_split_types, 'dense_shapes': dense_shapes}, name))

def ParseSequenceExample(serialized: TensorLike, debug_name: TensorLike, context_dense_defaults: Sequence[TensorLike], feature_list_dense_missing_assumed_empty: Sequence[str | bytes], context_sparse_keys: Sequence[str | bytes], context_dense_keys: Sequence[str | bytes], feature_list_sparse_keys: Sequence[str | bytes], feature_list_dense_keys: Sequence[str | bytes], Ncontext_sparse: int = 0, Ncontext_dense: int = 0, Nfeature_list_sparse: int = 0, Nfeature_list_dense: int = 0, context_sparse_types: Sequence[DTypeLike] | None = None, feature_list_dense_types: Sequence[DTypeLike] | None = None, context_dense_shapes: Sequence[ShapeLike] | None = None, feature_list_sparse_types: Sequence[DTypeLike] | None = None, feature_list_dense_shapes: Sequence[ShapeLike] | None = None, name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]:
    return _t.cast('tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]', _apply('ParseSequenceExample', [serialized, debug_name, context_dense_defaults], {'feature_list_dense_missing_assumed_empty': feature_list_dense_missing_assumed_empty, 'context_sparse_keys': context_sparse_keys, 'context_dense_keys': context_dense_keys, 'feature_list_sparse_keys': feature_list_sparse_keys, 'feature_list_dense_keys': feature_list_dense_keys, 'Ncontext_sparse': Ncontext_sparse, 'Ncontext_dense': Ncontext_dense, 'Nfeature_list_sparse': Nfeature_list_sparse, 'Nfeature_list_dense': Nfeature_list_dense, 'context_sparse_types': context_sparse_types, 'feature_list_dense_types': feature_list_dense_types, 'context_dense_shapes': context_dense_shapes, 'feature_list_sparse_types': feature_list_sparse_types, 'feature_list_dense_shapes': feature_list_dense_shapes}, name))

def ParseSequenceExampleV2(serialized: TensorLike, debug_name: TensorLike, context_sparse_keys: TensorLike, context_dense_keys: TensorLike, context_ragged_keys: TensorLike, feature_list_sparse_keys: TensorLike, feature_list_dense_keys: TensorLike, feature_list_ragged_keys: TensorLike, feature_list_dense_missing_assumed_empty: TensorLike, context_dense_defaults: Sequence[TensorLike], Ncontext_sparse: int = 0, context_sparse_types: Sequence[DTypeLike] | None = None, context_ragged_value_types: Sequence[DTypeLike] | None = None, context_ragged_split_types: Sequence[DTypeLike] | None = None, context_dense_shapes: Sequence[ShapeLike] | None = None, Nfeature_list_sparse: int = 0, Nfeature_list_dense: int = 0, feature_list_dense_types: Sequence[DTypeLike] | None = None, feature_list_sparse_types: Sequence[DTypeLike] | None = None, feature_list_ragged_value_types: Sequence[DTypeLike] | None = None, feature_list_ragged_split_types: Sequence[DTypeLike] | None = None, feature_list_dense_shapes: Sequence[ShapeLike] | None = None, name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]:
    return _t.cast('tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]', _apply('ParseSequenceExampleV2', [serialized, debug_name, context_sparse_keys, context_dense_keys, context_ragged_keys, feature_list_sparse_keys, feature_list_dense_keys, feature_list_ragged_keys, feature_list_dense_missing_assumed_empty, context_dense_defaults], {'Ncontext_sparse': Ncontext_sparse, 'context_sparse_types': context_sparse_types, 'context_ragged_value_types': context_ragged_value_types, 'context_ragged_split_types': context_ragged_split_types, 'context_dense_shapes': context_dense_shapes, 'Nfeature_list_sparse': Nfeature_list_sparse, 'Nfeature_list_dense': Nfeature_list_dense, 'feature_list_dense_types': feature_list_dense_types, 'feature_list_sparse_types': feature_list_sparse_types, 'feature_list_ragged_value_types': feature_list_ragged_value_types, 'feature_list_ragged_split_types': feature_list_ragged_split_types, 'feature_list_dense_shapes': feature_list_dense_shapes}, name))

def ParseSingleExample(serialized: TensorLike, dense_defaults: Sequence[TensorLike], num_sparse: int, sparse_keys: Sequence[str | bytes], dense_keys: Sequence[str | bytes], sparse_types: Sequence[DTypeLike], dense_shapes: Sequence[ShapeLike], name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor]]:
    return _t.cast('tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor]]', _apply('ParseSingleExample', [serialized, dense_defaults], {'num_sparse': num_sparse, 'sparse_keys': sparse_keys, 'dense_keys': dense_keys, 'sparse_types': sparse_types, 'dense_shapes': dense_shapes}, name))

def ParseSingleSequenceExample(serialized: TensorLike, feature_list_dense_missing_assumed_empty: TensorLike, context_sparse_keys: Sequence[TensorLike], context_dense_keys: Sequence[TensorLike], feature_list_sparse_keys: Sequence[TensorLike], feature_list_dense_keys: Sequence[TensorLike], context_dense_defaults: Sequence[TensorLike], debug_name: TensorLike, context_sparse_types: Sequence[DTypeLike] | None = None, feature_list_dense_types: Sequence[DTypeLike] | None = None, context_dense_shapes: Sequence[ShapeLike] | None = None, feature_list_sparse_types: Sequence[DTypeLike] | None = None, feature_list_dense_shapes: Sequence[ShapeLike] | None = None, name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]:
    return _t.cast('tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]', _apply('ParseSingleSequenceExample', [serialized, feature_list_dense_missing_assumed_empty, context_sparse_keys, context_dense_keys, feature_list_sparse_keys, feature_list_dense_keys, context_dense_defaults, debug_name], {'context_sparse_types': context_sparse_types, 'feature_list_dense_types': feature_list_dense_types, 'context_dense_shapes': context_dense_shapes, 'feature_list_sparse_types': feature_list_sparse_types, 'feature_list_dense_shapes': feature_list_dense_shapes}, name))

def ParseTensor(serialized: TensorLike, out_type: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ParseTensor', [serialized], {'out_type': out_type}, name))

def PartitionedCall(args: Sequence[TensorLike], Tout: Sequence[DTypeLike], f: FunctionLike, config: str | bytes = '', config_proto: str | bytes = '', executor_type: str | bytes = '', name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('PartitionedCall', [args], {'Tout': Tout, 'f': f, 'config': config, 'config_proto': config_proto, 'executor_type': executor_type}, name))

def Placeholder(dtype: DTypeLike, shape: ShapeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Placeholder', [], {'dtype': dtype, 'shape': shape}, name))

def PlaceholderV2(dtype: DTypeLike, shape: ShapeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PlaceholderV2', [], {'dtype': dtype, 'shape': shape}, name))

def PlaceholderWithDefault(input: TensorLike, shape: ShapeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PlaceholderWithDefault', [input], {'shape': shape}, name))

def Polygamma(a: TensorLike, x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Polygamma', [a, x], {}, name))

def PopulationCount(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PopulationCount', [x], {}, name))

def Pow(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Pow', [x, y], {}, name))

def PrefetchDataset(input_dataset: TensorLike, buffer_size: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], slack_period: int = 0, legacy_autotune: bool = True, buffer_size_min: int = 0, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PrefetchDataset', [input_dataset, buffer_size], {'output_types': output_types, 'output_shapes': output_shapes, 'slack_period': slack_period, 'legacy_autotune': legacy_autotune, 'buffer_size_min': buffer_size_min, 'metadata': metadata}, name))

def PreventGradient(input: TensorLike, message: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PreventGradient', [input], {'message': message}, name))

def Print(input: TensorLike, data: Sequence[TensorLike], message: str | bytes = '', first_n: int = -1, summarize: int = 3, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Print', [input, data], {'message': message, 'first_n': first_n, 'summarize': summarize}, name))

def PrintV2(input: TensorLike, output_stream: str | bytes = 'stderr', end: str | bytes = '\n', name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('PrintV2', [input], {'output_stream': output_stream, 'end': end}, name))

def PriorityQueue(shapes: Sequence[ShapeLike], component_types: Sequence[DTypeLike] | None = None, capacity: int = -1, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PriorityQueue', [], {'shapes': shapes, 'component_types': component_types, 'capacity': capacity, 'container': container, 'shared_name': shared_name}, name))

def PriorityQueueV2(shapes: Sequence[ShapeLike], component_types: Sequence[DTypeLike] | None = None, capacity: int = -1, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PriorityQueueV2', [], {'shapes': shapes, 'component_types': component_types, 'capacity': capacity, 'container': container, 'shared_name': shared_name}, name))

def PrivateThreadPoolDataset(input_dataset: TensorLike, num_threads: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('PrivateThreadPoolDataset', [input_dataset, num_threads], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def Prod(input: TensorLike, reduction_indices: TensorLike, keep_dims: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Prod', [input, reduction_indices], {'keep_dims': keep_dims}, name))

def PyFunc(input: Sequence[TensorLike], token: str | bytes, Tout: Sequence[DTypeLike], name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('PyFunc', [input], {'token': token, 'Tout': Tout}, name))

def PyFuncStateless(input: Sequence[TensorLike], token: str | bytes, Tout: Sequence[DTypeLike], name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('PyFuncStateless', [input], {'token': token, 'Tout': Tout}, name))

def Qr(input: TensorLike, full_matrices: bool = False, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('Qr', [input], {'full_matrices': full_matrices}, name))

def QuantizeAndDequantize(input: TensorLike, signed_input: bool = True, num_bits: int = 8, range_given: bool = False, input_min: float = 0.0, input_max: float = 0.0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('QuantizeAndDequantize', [input], {'signed_input': signed_input, 'num_bits': num_bits, 'range_given': range_given, 'input_min': input_min, 'input_max': input_max}, name))

def QuantizeAndDequantizeV2(input: TensorLike, input_min: TensorLike, input_max: TensorLike, signed_input: bool = True, num_bits: int = 8, range_given: bool = False, round_mode: str | bytes = 'HALF_TO_EVEN', narrow_range: bool = False, axis: int = -1, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('QuantizeAndDequantizeV2', [input, input_min, input_max], {'signed_input': signed_input, 'num_bits': num_bits, 'range_given': range_given, 'round_mode': round_mode, 'narrow_range': narrow_range, 'axis': axis}, name))

def QuantizeAndDequantizeV3(input: TensorLike, input_min: TensorLike, input_max: TensorLike, num_bits: TensorLike, signed_input: bool = True, range_given: bool = True, narrow_range: bool = False, axis: int = -1, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('QuantizeAndDequantizeV3', [input, input_min, input_max, num_bits], {'signed_input': signed_input, 'range_given': range_given, 'narrow_range': narrow_range, 'axis': axis}, name))

def QuantizeAndDequantizeV4(input: TensorLike, input_min: TensorLike, input_max: TensorLike, signed_input: bool = True, num_bits: int = 8, range_given: bool = False, round_mode: str | bytes = 'HALF_TO_EVEN', narrow_range: bool = False, axis: int = -1, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('QuantizeAndDequantizeV4', [input, input_min, input_max], {'signed_input': signed_input, 'num_bits': num_bits, 'range_given': range_given, 'round_mode': round_mode, 'narrow_range': narrow_range, 'axis': axis}, name))

def QuantizeAndDequantizeV4Grad(gradients: TensorLike, input: TensorLike, input_min: TensorLike, input_max: TensorLike, axis: int = -1, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('QuantizeAndDequantizeV4Grad', [gradients, input, input_min, input_max], {'axis': axis}, name))

def QueueClose(handle: TensorLike, cancel_pending_enqueues: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('QueueClose', [handle], {'cancel_pending_enqueues': cancel_pending_enqueues}, name))

def QueueCloseV2(handle: TensorLike, cancel_pending_enqueues: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('QueueCloseV2', [handle], {'cancel_pending_enqueues': cancel_pending_enqueues}, name))

def QueueDequeue(handle: TensorLike, component_types: Sequence[DTypeLike], timeout_ms: int = -1, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('QueueDequeue', [handle], {'component_types': component_types, 'timeout_ms': timeout_ms}, name))

def QueueDequeueMany(handle: TensorLike, n: TensorLike, component_types: Sequence[DTypeLike], timeout_ms: int = -1, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('QueueDequeueMany', [handle, n], {'component_types': component_types, 'timeout_ms': timeout_ms}, name))

def QueueDequeueManyV2(handle: TensorLike, n: TensorLike, component_types: Sequence[DTypeLike], timeout_ms: int = -1, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('QueueDequeueManyV2', [handle, n], {'component_types': component_types, 'timeout_ms': timeout_ms}, name))

def QueueDequeueUpTo(handle: TensorLike, n: TensorLike, component_types: Sequence[DTypeLike], timeout_ms: int = -1, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('QueueDequeueUpTo', [handle, n], {'component_types': component_types, 'timeout_ms': timeout_ms}, name))

def QueueDequeueUpToV2(handle: TensorLike, n: TensorLike, component_types: Sequence[DTypeLike], timeout_ms: int = -1, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('QueueDequeueUpToV2', [handle, n], {'component_types': component_types, 'timeout_ms': timeout_ms}, name))

def QueueDequeueV2(handle: TensorLike, component_types: Sequence[DTypeLike], timeout_ms: int = -1, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('QueueDequeueV2', [handle], {'component_types': component_types, 'timeout_ms': timeout_ms}, name))

def QueueEnqueue(handle: TensorLike, components: Sequence[TensorLike], timeout_ms: int = -1, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('QueueEnqueue', [handle, components], {'timeout_ms': timeout_ms}, name))

def QueueEnqueueMany(handle: TensorLike, components: Sequence[TensorLike], timeout_ms: int = -1, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('QueueEnqueueMany', [handle, components], {'timeout_ms': timeout_ms}, name))

def QueueEnqueueManyV2(handle: TensorLike, components: Sequence[TensorLike], timeout_ms: int = -1, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('QueueEnqueueManyV2', [handle, components], {'timeout_ms': timeout_ms}, name))

def QueueEnqueueV2(handle: TensorLike, components: Sequence[TensorLike], timeout_ms: int = -1, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('QueueEnqueueV2', [handle, components], {'timeout_ms': timeout_ms}, name))

def QueueIsClosed(handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('QueueIsClosed', [handle], {}, name))

def QueueIsClosedV2(handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('QueueIsClosedV2', [handle], {}, name))

def QueueSize(handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('QueueSize', [handle], {}, name))

def QueueSizeV2(handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('QueueSizeV2', [handle], {}, name))

def RFFT(input: TensorLike, fft_length: TensorLike, Tcomplex: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RFFT', [input, fft_length], {'Tcomplex': Tcomplex}, name))

def RFFT2D(input: TensorLike, fft_length: TensorLike, Tcomplex: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RFFT2D', [input, fft_length], {'Tcomplex': Tcomplex}, name))

def RFFT3D(input: TensorLike, fft_length: TensorLike, Tcomplex: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RFFT3D', [input, fft_length], {'Tcomplex': Tcomplex}, name))

def RGBToHSV(images: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RGBToHSV', [images], {}, name))

def RaggedBincount(splits: TensorLike, values: TensorLike, size: TensorLike, weights: TensorLike, binary_output: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RaggedBincount', [splits, values, size, weights], {'binary_output': binary_output}, name))

def RaggedCountSparseOutput(splits: TensorLike, values: TensorLike, weights: TensorLike, binary_output: bool, minlength: int = -1, maxlength: int = -1, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('RaggedCountSparseOutput', [splits, values, weights], {'binary_output': binary_output, 'minlength': minlength, 'maxlength': maxlength}, name))

def RaggedCross(ragged_values: Sequence[TensorLike], ragged_row_splits: Sequence[TensorLike], sparse_indices: Sequence[TensorLike], sparse_values: Sequence[TensorLike], sparse_shape: Sequence[TensorLike], dense_inputs: Sequence[TensorLike], input_order: str | bytes, hashed_output: bool, num_buckets: int, hash_key: int, out_values_type: DTypeLike, out_row_splits_type: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('RaggedCross', [ragged_values, ragged_row_splits, sparse_indices, sparse_values, sparse_shape, dense_inputs], {'input_order': input_order, 'hashed_output': hashed_output, 'num_buckets': num_buckets, 'hash_key': hash_key, 'out_values_type': out_values_type, 'out_row_splits_type': out_row_splits_type}, name))

def RaggedFillEmptyRows(value_rowids: TensorLike, values: TensorLike, nrows: TensorLike, default_value: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor, Tensor]', _apply('RaggedFillEmptyRows', [value_rowids, values, nrows, default_value], {}, name))

def RaggedFillEmptyRowsGrad(reverse_index_map: TensorLike, grad_values: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('RaggedFillEmptyRowsGrad', [reverse_index_map, grad_values], {}, name))

def RaggedGather(params_nested_splits: Sequence[TensorLike], params_dense_values: TensorLike, indices: TensorLike, OUTPUT_RAGGED_RANK: int, name: str | None = None) -> tuple[list[Tensor], Tensor]:
    return _t.cast('tuple[list[Tensor], Tensor]', _apply('RaggedGather', [params_nested_splits, params_dense_values, indices], {'OUTPUT_RAGGED_RANK': OUTPUT_RAGGED_RANK}, name))

def RaggedRange(starts: TensorLike, limits: TensorLike, deltas: TensorLike, Tsplits: DTypeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('RaggedRange', [starts, limits, deltas], {'Tsplits': Tsplits}, name))

def RaggedTensorFromVariant(encoded_ragged: TensorLike, input_ragged_rank: int, output_ragged_rank: int, Tvalues: DTypeLike, Tsplits: DTypeLike | None = None, name: str | None = None) -> tuple[list[Tensor], Tensor]:
    return _t.cast('tuple[list[Tensor], Tensor]', _apply('RaggedTensorFromVariant', [encoded_ragged], {'input_ragged_rank': input_ragged_rank, 'output_ragged_rank': output_ragged_rank, 'Tvalues': Tvalues, 'Tsplits': Tsplits}, name))

def RaggedTensorToSparse(rt_nested_splits: Sequence[TensorLike], rt_dense_values: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('RaggedTensorToSparse', [rt_nested_splits, rt_dense_values], {}, name))

def RaggedTensorToTensor(shape: TensorLike, values: TensorLike, default_value: TensorLike, row_partition_tensors: Sequence[TensorLike], row_partition_types: Sequence[str | bytes], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RaggedTensorToTensor', [shape, values, default_value, row_partition_tensors], {'row_partition_types': row_partition_types}, name))

def RaggedTensorToVariant(rt_nested_splits: Sequence[TensorLike], rt_dense_values: TensorLike, batched_input: bool, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RaggedTensorToVariant', [rt_nested_splits, rt_dense_values], {'batched_input': batched_input}, name))

def RaggedTensorToVariantGradient(encoded_ragged_grad: TensorLike, row_splits: TensorLike, dense_values_shape: TensorLike, Tvalues: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RaggedTensorToVariantGradient', [encoded_ragged_grad, row_splits, dense_values_shape], {'Tvalues': Tvalues}, name))

def RandomDataset(seed: TensorLike, seed2: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomDataset', [seed, seed2], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def RandomDatasetV2(seed: TensorLike, seed2: TensorLike, seed_generator: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], rerandomize_each_iteration: bool = False, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomDatasetV2', [seed, seed2, seed_generator], {'output_types': output_types, 'output_shapes': output_shapes, 'rerandomize_each_iteration': rerandomize_each_iteration, 'metadata': metadata}, name))

def RandomGamma(shape: TensorLike, alpha: TensorLike, seed: int = 0, seed2: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomGamma', [shape, alpha], {'seed': seed, 'seed2': seed2}, name))

def RandomGammaGrad(alpha: TensorLike, sample: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomGammaGrad', [alpha, sample], {}, name))

def RandomPoisson(shape: TensorLike, rate: TensorLike, seed: int = 0, seed2: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomPoisson', [shape, rate], {'seed': seed, 'seed2': seed2}, name))

def RandomPoissonV2(shape: TensorLike, rate: TensorLike, seed: int = 0, seed2: int = 0, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomPoissonV2', [shape, rate], {'seed': seed, 'seed2': seed2, 'dtype': dtype}, name))

def RandomShuffle(value: TensorLike, seed: int = 0, seed2: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomShuffle', [value], {'seed': seed, 'seed2': seed2}, name))

def RandomShuffleQueue(component_types: Sequence[DTypeLike], shapes: Sequence[ShapeLike] | None = None, capacity: int = -1, min_after_dequeue: int = 0, seed: int = 0, seed2: int = 0, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomShuffleQueue', [], {'component_types': component_types, 'shapes': shapes, 'capacity': capacity, 'min_after_dequeue': min_after_dequeue, 'seed': seed, 'seed2': seed2, 'container': container, 'shared_name': shared_name}, name))

def RandomShuffleQueueV2(component_types: Sequence[DTypeLike], shapes: Sequence[ShapeLike] | None = None, capacity: int = -1, min_after_dequeue: int = 0, seed: int = 0, seed2: int = 0, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomShuffleQueueV2', [], {'component_types': component_types, 'shapes': shapes, 'capacity': capacity, 'min_after_dequeue': min_after_dequeue, 'seed': seed, 'seed2': seed2, 'container': container, 'shared_name': shared_name}, name))

def RandomStandardNormal(shape: TensorLike, dtype: DTypeLike, seed: int = 0, seed2: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomStandardNormal', [shape], {'dtype': dtype, 'seed': seed, 'seed2': seed2}, name))

def RandomUniform(shape: TensorLike, dtype: DTypeLike, seed: int = 0, seed2: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomUniform', [shape], {'dtype': dtype, 'seed': seed, 'seed2': seed2}, name))

def RandomUniformInt(shape: TensorLike, minval: TensorLike, maxval: TensorLike, seed: int = 0, seed2: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RandomUniformInt', [shape, minval, maxval], {'seed': seed, 'seed2': seed2}, name))

def Range(start: TensorLike, limit: TensorLike, delta: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Range', [start, limit, delta], {}, name))

def RangeDataset(start: TensorLike, stop: TensorLike, step: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', replicate_on_split: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RangeDataset', [start, stop, step], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata, 'replicate_on_split': replicate_on_split}, name))

def Rank(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Rank', [input], {}, name))

def ReadFile(filename: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReadFile', [filename], {}, name))

def ReadVariableOp(resource: TensorLike, dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReadVariableOp', [resource], {'dtype': dtype}, name))

def ReaderNumRecordsProduced(reader_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReaderNumRecordsProduced', [reader_handle], {}, name))

def ReaderNumRecordsProducedV2(reader_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReaderNumRecordsProducedV2', [reader_handle], {}, name))

def ReaderNumWorkUnitsCompleted(reader_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReaderNumWorkUnitsCompleted', [reader_handle], {}, name))

def ReaderNumWorkUnitsCompletedV2(reader_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReaderNumWorkUnitsCompletedV2', [reader_handle], {}, name))

def ReaderRead(reader_handle: TensorLike, queue_handle: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('ReaderRead', [reader_handle, queue_handle], {}, name))

def ReaderReadUpTo(reader_handle: TensorLike, queue_handle: TensorLike, num_records: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('ReaderReadUpTo', [reader_handle, queue_handle, num_records], {}, name))

def ReaderReadUpToV2(reader_handle: TensorLike, queue_handle: TensorLike, num_records: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('ReaderReadUpToV2', [reader_handle, queue_handle, num_records], {}, name))

def ReaderReadV2(reader_handle: TensorLike, queue_handle: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('ReaderReadV2', [reader_handle, queue_handle], {}, name))

def ReaderReset(reader_handle: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ReaderReset', [reader_handle], {}, name))

def ReaderResetV2(reader_handle: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ReaderResetV2', [reader_handle], {}, name))

def ReaderRestoreState(reader_handle: TensorLike, state: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ReaderRestoreState', [reader_handle, state], {}, name))

def ReaderRestoreStateV2(reader_handle: TensorLike, state: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ReaderRestoreStateV2', [reader_handle, state], {}, name))

def ReaderSerializeState(reader_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReaderSerializeState', [reader_handle], {}, name))

def ReaderSerializeStateV2(reader_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReaderSerializeStateV2', [reader_handle], {}, name))

def Real(input: TensorLike, Tout: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Real', [input], {'Tout': Tout}, name))

def RealDiv(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RealDiv', [x, y], {}, name))

def RebatchDataset(input_dataset: TensorLike, num_replicas: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], use_fallback: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RebatchDataset', [input_dataset, num_replicas], {'output_types': output_types, 'output_shapes': output_shapes, 'use_fallback': use_fallback}, name))

def RebatchDatasetV2(input_dataset: TensorLike, batch_sizes: TensorLike, drop_remainder: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RebatchDatasetV2', [input_dataset, batch_sizes, drop_remainder], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def Reciprocal(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Reciprocal', [x], {}, name))

def ReciprocalGrad(y: TensorLike, dy: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReciprocalGrad', [y, dy], {}, name))

def ReduceDataset(input_dataset: TensorLike, initial_state: Sequence[TensorLike], other_arguments: Sequence[TensorLike], f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], use_inter_op_parallelism: bool = True, metadata: str | bytes = '', name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('ReduceDataset', [input_dataset, initial_state, other_arguments], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'use_inter_op_parallelism': use_inter_op_parallelism, 'metadata': metadata}, name))

def ReduceJoin(inputs: TensorLike, reduction_indices: TensorLike, keep_dims: bool = False, separator: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReduceJoin', [inputs, reduction_indices], {'keep_dims': keep_dims, 'separator': separator}, name))

def RefEnter(data: TensorLike, frame_name: str | bytes, is_constant: bool = False, parallel_iterations: int = 10, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RefEnter', [data], {'frame_name': frame_name, 'is_constant': is_constant, 'parallel_iterations': parallel_iterations}, name))

def RefExit(data: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RefExit', [data], {}, name))

def RefIdentity(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RefIdentity', [input], {}, name))

def RefMerge(inputs: Sequence[TensorLike], name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('RefMerge', [inputs], {}, name))

def RefNextIteration(data: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RefNextIteration', [data], {}, name))

def RefSelect(index: TensorLike, inputs: Sequence[TensorLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RefSelect', [index, inputs], {}, name))

def RefSwitch(data: TensorLike, pred: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('RefSwitch', [data, pred], {}, name))

def RegexFullMatch(input: TensorLike, pattern: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RegexFullMatch', [input, pattern], {}, name))

def RegexReplace(input: TensorLike, pattern: TensorLike, rewrite: TensorLike, replace_global: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RegexReplace', [input, pattern, rewrite], {'replace_global': replace_global}, name))

def Relu(features: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Relu', [features], {}, name))

def Relu6(features: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Relu6', [features], {}, name))

def Relu6Grad(gradients: TensorLike, features: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Relu6Grad', [gradients, features], {}, name))

def ReluGrad(gradients: TensorLike, features: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReluGrad', [gradients, features], {}, name))

def RemoteCall(target: TensorLike, args: Sequence[TensorLike], Tout: Sequence[DTypeLike], f: FunctionLike, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('RemoteCall', [target, args], {'Tout': Tout, 'f': f}, name))

def RepeatDataset(input_dataset: TensorLike, count: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RepeatDataset', [input_dataset, count], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def Reshape(tensor: TensorLike, shape: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Reshape', [tensor, shape], {}, name))

def ResizeArea(images: TensorLike, size: TensorLike, align_corners: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResizeArea', [images, size], {'align_corners': align_corners}, name))

def ResizeBicubic(images: TensorLike, size: TensorLike, align_corners: bool = False, half_pixel_centers: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResizeBicubic', [images, size], {'align_corners': align_corners, 'half_pixel_centers': half_pixel_centers}, name))

def ResizeBicubicGrad(grads: TensorLike, original_image: TensorLike, align_corners: bool = False, half_pixel_centers: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResizeBicubicGrad', [grads, original_image], {'align_corners': align_corners, 'half_pixel_centers': half_pixel_centers}, name))

def ResizeBilinear(images: TensorLike, size: TensorLike, align_corners: bool = False, half_pixel_centers: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResizeBilinear', [images, size], {'align_corners': align_corners, 'half_pixel_centers': half_pixel_centers}, name))

def ResizeBilinearGrad(grads: TensorLike, original_image: TensorLike, align_corners: bool = False, half_pixel_centers: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResizeBilinearGrad', [grads, original_image], {'align_corners': align_corners, 'half_pixel_centers': half_pixel_centers}, name))

def ResizeNearestNeighbor(images: TensorLike, size: TensorLike, align_corners: bool = False, half_pixel_centers: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResizeNearestNeighbor', [images, size], {'align_corners': align_corners, 'half_pixel_centers': half_pixel_centers}, name))

def ResizeNearestNeighborGrad(grads: TensorLike, size: TensorLike, align_corners: bool = False, half_pixel_centers: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResizeNearestNeighborGrad', [grads, size], {'align_corners': align_corners, 'half_pixel_centers': half_pixel_centers}, name))

def ResourceAccumulatorApplyGradient(handle: TensorLike, local_step: TensorLike, gradient: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceAccumulatorApplyGradient', [handle, local_step, gradient], {}, name))

def ResourceAccumulatorNumAccumulated(handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResourceAccumulatorNumAccumulated', [handle], {}, name))

def ResourceAccumulatorSetGlobalStep(handle: TensorLike, new_global_step: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceAccumulatorSetGlobalStep', [handle, new_global_step], {}, name))

def ResourceAccumulatorTakeGradient(handle: TensorLike, num_required: TensorLike, dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResourceAccumulatorTakeGradient', [handle, num_required], {'dtype': dtype}, name))

def ResourceApplyAdaMax(var: TensorLike, m: TensorLike, v: TensorLike, beta1_power: TensorLike, lr: TensorLike, beta1: TensorLike, beta2: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyAdaMax', [var, m, v, beta1_power, lr, beta1, beta2, epsilon, grad], {'use_locking': use_locking}, name))

def ResourceApplyAdadelta(var: TensorLike, accum: TensorLike, accum_update: TensorLike, lr: TensorLike, rho: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyAdadelta', [var, accum, accum_update, lr, rho, epsilon, grad], {'use_locking': use_locking}, name))

def ResourceApplyAdagrad(var: TensorLike, accum: TensorLike, lr: TensorLike, grad: TensorLike, use_locking: bool = False, update_slots: bool = True, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyAdagrad', [var, accum, lr, grad], {'use_locking': use_locking, 'update_slots': update_slots}, name))

def ResourceApplyAdagradDA(var: TensorLike, gradient_accumulator: TensorLike, gradient_squared_accumulator: TensorLike, grad: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, global_step: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyAdagradDA', [var, gradient_accumulator, gradient_squared_accumulator, grad, lr, l1, l2, global_step], {'use_locking': use_locking}, name))

def ResourceApplyAdagradV2(var: TensorLike, accum: TensorLike, lr: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, update_slots: bool = True, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyAdagradV2', [var, accum, lr, epsilon, grad], {'use_locking': use_locking, 'update_slots': update_slots}, name))

def ResourceApplyAdam(var: TensorLike, m: TensorLike, v: TensorLike, beta1_power: TensorLike, beta2_power: TensorLike, lr: TensorLike, beta1: TensorLike, beta2: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, use_nesterov: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyAdam', [var, m, v, beta1_power, beta2_power, lr, beta1, beta2, epsilon, grad], {'use_locking': use_locking, 'use_nesterov': use_nesterov}, name))

def ResourceApplyAdamWithAmsgrad(var: TensorLike, m: TensorLike, v: TensorLike, vhat: TensorLike, beta1_power: TensorLike, beta2_power: TensorLike, lr: TensorLike, beta1: TensorLike, beta2: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyAdamWithAmsgrad', [var, m, v, vhat, beta1_power, beta2_power, lr, beta1, beta2, epsilon, grad], {'use_locking': use_locking}, name))

def ResourceApplyAddSign(var: TensorLike, m: TensorLike, lr: TensorLike, alpha: TensorLike, sign_decay: TensorLike, beta: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyAddSign', [var, m, lr, alpha, sign_decay, beta, grad], {'use_locking': use_locking}, name))

def ResourceApplyCenteredRMSProp(var: TensorLike, mg: TensorLike, ms: TensorLike, mom: TensorLike, lr: TensorLike, rho: TensorLike, momentum: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyCenteredRMSProp', [var, mg, ms, mom, lr, rho, momentum, epsilon, grad], {'use_locking': use_locking}, name))

def ResourceApplyFtrl(var: TensorLike, accum: TensorLike, linear: TensorLike, grad: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, lr_power: TensorLike, use_locking: bool = False, multiply_linear_by_lr: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyFtrl', [var, accum, linear, grad, lr, l1, l2, lr_power], {'use_locking': use_locking, 'multiply_linear_by_lr': multiply_linear_by_lr}, name))

def ResourceApplyFtrlV2(var: TensorLike, accum: TensorLike, linear: TensorLike, grad: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, l2_shrinkage: TensorLike, lr_power: TensorLike, use_locking: bool = False, multiply_linear_by_lr: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyFtrlV2', [var, accum, linear, grad, lr, l1, l2, l2_shrinkage, lr_power], {'use_locking': use_locking, 'multiply_linear_by_lr': multiply_linear_by_lr}, name))

def ResourceApplyGradientDescent(var: TensorLike, alpha: TensorLike, delta: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyGradientDescent', [var, alpha, delta], {'use_locking': use_locking}, name))

def ResourceApplyKerasMomentum(var: TensorLike, accum: TensorLike, lr: TensorLike, grad: TensorLike, momentum: TensorLike, use_locking: bool = False, use_nesterov: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyKerasMomentum', [var, accum, lr, grad, momentum], {'use_locking': use_locking, 'use_nesterov': use_nesterov}, name))

def ResourceApplyMomentum(var: TensorLike, accum: TensorLike, lr: TensorLike, grad: TensorLike, momentum: TensorLike, use_locking: bool = False, use_nesterov: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyMomentum', [var, accum, lr, grad, momentum], {'use_locking': use_locking, 'use_nesterov': use_nesterov}, name))

def ResourceApplyPowerSign(var: TensorLike, m: TensorLike, lr: TensorLike, logbase: TensorLike, sign_decay: TensorLike, beta: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyPowerSign', [var, m, lr, logbase, sign_decay, beta, grad], {'use_locking': use_locking}, name))

def ResourceApplyProximalAdagrad(var: TensorLike, accum: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyProximalAdagrad', [var, accum, lr, l1, l2, grad], {'use_locking': use_locking}, name))

def ResourceApplyProximalGradientDescent(var: TensorLike, alpha: TensorLike, l1: TensorLike, l2: TensorLike, delta: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyProximalGradientDescent', [var, alpha, l1, l2, delta], {'use_locking': use_locking}, name))

def ResourceApplyRMSProp(var: TensorLike, ms: TensorLike, mom: TensorLike, lr: TensorLike, rho: TensorLike, momentum: TensorLike, epsilon: TensorLike, grad: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceApplyRMSProp', [var, ms, mom, lr, rho, momentum, epsilon, grad], {'use_locking': use_locking}, name))

def ResourceConditionalAccumulator(dtype: DTypeLike, shape: ShapeLike, container: str | bytes = '', shared_name: str | bytes = '', reduction_type: str | bytes = 'MEAN', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResourceConditionalAccumulator', [], {'dtype': dtype, 'shape': shape, 'container': container, 'shared_name': shared_name, 'reduction_type': reduction_type}, name))

def ResourceCountUpTo(resource: TensorLike, limit: int, T: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResourceCountUpTo', [resource], {'limit': limit, 'T': T}, name))

def ResourceGather(resource: TensorLike, indices: TensorLike, dtype: DTypeLike, batch_dims: int = 0, validate_indices: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResourceGather', [resource, indices], {'dtype': dtype, 'batch_dims': batch_dims, 'validate_indices': validate_indices}, name))

def ResourceGatherNd(resource: TensorLike, indices: TensorLike, dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ResourceGatherNd', [resource, indices], {'dtype': dtype}, name))

def ResourceScatterAdd(resource: TensorLike, indices: TensorLike, updates: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterAdd', [resource, indices, updates], {}, name))

def ResourceScatterDiv(resource: TensorLike, indices: TensorLike, updates: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterDiv', [resource, indices, updates], {}, name))

def ResourceScatterMax(resource: TensorLike, indices: TensorLike, updates: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterMax', [resource, indices, updates], {}, name))

def ResourceScatterMin(resource: TensorLike, indices: TensorLike, updates: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterMin', [resource, indices, updates], {}, name))

def ResourceScatterMul(resource: TensorLike, indices: TensorLike, updates: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterMul', [resource, indices, updates], {}, name))

def ResourceScatterNdAdd(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = True, bad_indices_policy: str | bytes = '', name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterNdAdd', [ref, indices, updates], {'use_locking': use_locking, 'bad_indices_policy': bad_indices_policy}, name))

def ResourceScatterNdMax(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = True, bad_indices_policy: str | bytes = '', name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterNdMax', [ref, indices, updates], {'use_locking': use_locking, 'bad_indices_policy': bad_indices_policy}, name))

def ResourceScatterNdMin(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = True, bad_indices_policy: str | bytes = '', name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterNdMin', [ref, indices, updates], {'use_locking': use_locking, 'bad_indices_policy': bad_indices_policy}, name))

def ResourceScatterNdSub(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = True, bad_indices_policy: str | bytes = '', name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterNdSub', [ref, indices, updates], {'use_locking': use_locking, 'bad_indices_policy': bad_indices_policy}, name))

def ResourceScatterNdUpdate(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = True, bad_indices_policy: str | bytes = '', name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterNdUpdate', [ref, indices, updates], {'use_locking': use_locking, 'bad_indices_policy': bad_indices_policy}, name))

def ResourceScatterSub(resource: TensorLike, indices: TensorLike, updates: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterSub', [resource, indices, updates], {}, name))

def ResourceScatterUpdate(resource: TensorLike, indices: TensorLike, updates: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceScatterUpdate', [resource, indices, updates], {}, name))

def ResourceSparseApplyAdadelta(var: TensorLike, accum: TensorLike, accum_update: TensorLike, lr: TensorLike, rho: TensorLike, epsilon: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyAdadelta', [var, accum, accum_update, lr, rho, epsilon, grad, indices], {'use_locking': use_locking}, name))

def ResourceSparseApplyAdagrad(var: TensorLike, accum: TensorLike, lr: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, update_slots: bool = True, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyAdagrad', [var, accum, lr, grad, indices], {'use_locking': use_locking, 'update_slots': update_slots}, name))

def ResourceSparseApplyAdagradDA(var: TensorLike, gradient_accumulator: TensorLike, gradient_squared_accumulator: TensorLike, grad: TensorLike, indices: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, global_step: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyAdagradDA', [var, gradient_accumulator, gradient_squared_accumulator, grad, indices, lr, l1, l2, global_step], {'use_locking': use_locking}, name))

def ResourceSparseApplyAdagradV2(var: TensorLike, accum: TensorLike, lr: TensorLike, epsilon: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, update_slots: bool = True, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyAdagradV2', [var, accum, lr, epsilon, grad, indices], {'use_locking': use_locking, 'update_slots': update_slots}, name))

def ResourceSparseApplyCenteredRMSProp(var: TensorLike, mg: TensorLike, ms: TensorLike, mom: TensorLike, lr: TensorLike, rho: TensorLike, momentum: TensorLike, epsilon: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyCenteredRMSProp', [var, mg, ms, mom, lr, rho, momentum, epsilon, grad, indices], {'use_locking': use_locking}, name))

def ResourceSparseApplyFtrl(var: TensorLike, accum: TensorLike, linear: TensorLike, grad: TensorLike, indices: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, lr_power: TensorLike, use_locking: bool = False, multiply_linear_by_lr: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyFtrl', [var, accum, linear, grad, indices, lr, l1, l2, lr_power], {'use_locking': use_locking, 'multiply_linear_by_lr': multiply_linear_by_lr}, name))

def ResourceSparseApplyFtrlV2(var: TensorLike, accum: TensorLike, linear: TensorLike, grad: TensorLike, indices: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, l2_shrinkage: TensorLike, lr_power: TensorLike, use_locking: bool = False, multiply_linear_by_lr: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyFtrlV2', [var, accum, linear, grad, indices, lr, l1, l2, l2_shrinkage, lr_power], {'use_locking': use_locking, 'multiply_linear_by_lr': multiply_linear_by_lr}, name))

def ResourceSparseApplyKerasMomentum(var: TensorLike, accum: TensorLike, lr: TensorLike, grad: TensorLike, indices: TensorLike, momentum: TensorLike, use_locking: bool = False, use_nesterov: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyKerasMomentum', [var, accum, lr, grad, indices, momentum], {'use_locking': use_locking, 'use_nesterov': use_nesterov}, name))

def ResourceSparseApplyMomentum(var: TensorLike, accum: TensorLike, lr: TensorLike, grad: TensorLike, indices: TensorLike, momentum: TensorLike, use_locking: bool = False, use_nesterov: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyMomentum', [var, accum, lr, grad, indices, momentum], {'use_locking': use_locking, 'use_nesterov': use_nesterov}, name))

def ResourceSparseApplyProximalAdagrad(var: TensorLike, accum: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyProximalAdagrad', [var, accum, lr, l1, l2, grad, indices], {'use_locking': use_locking}, name))

def ResourceSparseApplyProximalGradientDescent(var: TensorLike, alpha: TensorLike, l1: TensorLike, l2: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyProximalGradientDescent', [var, alpha, l1, l2, grad, indices], {'use_locking': use_locking}, name))

def ResourceSparseApplyRMSProp(var: TensorLike, ms: TensorLike, mom: TensorLike, lr: TensorLike, rho: TensorLike, momentum: TensorLike, epsilon: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceSparseApplyRMSProp', [var, ms, mom, lr, rho, momentum, epsilon, grad, indices], {'use_locking': use_locking}, name))

def ResourceStridedSliceAssign(ref: TensorLike, begin: TensorLike, end: TensorLike, strides: TensorLike, value: TensorLike, begin_mask: int = 0, end_mask: int = 0, ellipsis_mask: int = 0, new_axis_mask: int = 0, shrink_axis_mask: int = 0, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('ResourceStridedSliceAssign', [ref, begin, end, strides, value], {'begin_mask': begin_mask, 'end_mask': end_mask, 'ellipsis_mask': ellipsis_mask, 'new_axis_mask': new_axis_mask, 'shrink_axis_mask': shrink_axis_mask}, name))

def RestoreV2(prefix: TensorLike, tensor_names: TensorLike, shape_and_slices: TensorLike, dtypes: Sequence[DTypeLike], name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('RestoreV2', [prefix, tensor_names, shape_and_slices], {'dtypes': dtypes}, name))

def Reverse(tensor: TensorLike, dims: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Reverse', [tensor, dims], {}, name))

def ReverseSequence(input: TensorLike, seq_lengths: TensorLike, seq_dim: int, batch_dim: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReverseSequence', [input, seq_lengths], {'seq_dim': seq_dim, 'batch_dim': batch_dim}, name))

def ReverseV2(tensor: TensorLike, axis: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ReverseV2', [tensor, axis], {}, name))

def RewriteDataset(input_dataset: TensorLike, rewrite_name: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RewriteDataset', [input_dataset, rewrite_name], {'output_types': output_types, 'output_shapes': output_shapes}, name))

def RightShift(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RightShift', [x, y], {}, name))

def Rint(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Rint', [x], {}, name))

def RngReadAndSkip(resource: TensorLike, alg: TensorLike, delta: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RngReadAndSkip', [resource, alg, delta], {}, name))

def RngSkip(resource: TensorLike, algorithm: TensorLike, delta: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('RngSkip', [resource, algorithm, delta], {}, name))

def Roll(input: TensorLike, shift: TensorLike, axis: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Roll', [input, shift, axis], {}, name))

def Round(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Round', [x], {}, name))

def Rsqrt(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Rsqrt', [x], {}, name))

def RsqrtGrad(y: TensorLike, dy: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('RsqrtGrad', [y, dy], {}, name))

def SampleDistortedBoundingBox(image_size: TensorLike, bounding_boxes: TensorLike, seed: int = 0, seed2: int = 0, min_object_covered: float = 0.1, aspect_ratio_range: Sequence[float] | None = None, area_range: Sequence[float] | None = None, max_attempts: int = 100, use_image_if_no_bounding_boxes: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SampleDistortedBoundingBox', [image_size, bounding_boxes], {'seed': seed, 'seed2': seed2, 'min_object_covered': min_object_covered, 'aspect_ratio_range': aspect_ratio_range, 'area_range': area_range, 'max_attempts': max_attempts, 'use_image_if_no_bounding_boxes': use_image_if_no_bounding_boxes}, name))

def SampleDistortedBoundingBoxV2(image_size: TensorLike, bounding_boxes: TensorLike, min_object_covered: TensorLike, seed: int = 0, seed2: int = 0, aspect_ratio_range: Sequence[float] | None = None, area_range: Sequence[float] | None = None, max_attempts: int = 100, use_image_if_no_bounding_boxes: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SampleDistortedBoundingBoxV2', [image_size, bounding_boxes, min_object_covered], {'seed': seed, 'seed2': seed2, 'aspect_ratio_range': aspect_ratio_range, 'area_range': area_range, 'max_attempts': max_attempts, 'use_image_if_no_bounding_boxes': use_image_if_no_bounding_boxes}, name))

def SaveV2(prefix: TensorLike, tensor_names: TensorLike, shape_and_slices: TensorLike, tensors: Sequence[TensorLike], name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('SaveV2', [prefix, tensor_names, shape_and_slices, tensors], {}, name))

def ScalarSummary(tags: TensorLike, values: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScalarSummary', [tags, values], {}, name))

def ScaleAndTranslate(images: TensorLike, size: TensorLike, scale: TensorLike, translation: TensorLike, kernel_type: str | bytes = 'lanczos3', antialias: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScaleAndTranslate', [images, size, scale, translation], {'kernel_type': kernel_type, 'antialias': antialias}, name))

def ScaleAndTranslateGrad(grads: TensorLike, original_image: TensorLike, scale: TensorLike, translation: TensorLike, kernel_type: str | bytes = 'lanczos3', antialias: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScaleAndTranslateGrad', [grads, original_image, scale, translation], {'kernel_type': kernel_type, 'antialias': antialias}, name))

def ScanDataset(input_dataset: TensorLike, initial_state: Sequence[TensorLike], other_arguments: Sequence[TensorLike], f: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], preserve_cardinality: bool = False, use_default_device: bool = True, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScanDataset', [input_dataset, initial_state, other_arguments], {'f': f, 'output_types': output_types, 'output_shapes': output_shapes, 'preserve_cardinality': preserve_cardinality, 'use_default_device': use_default_device, 'metadata': metadata}, name))

def ScatterAdd(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterAdd', [ref, indices, updates], {'use_locking': use_locking}, name))

def ScatterDiv(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterDiv', [ref, indices, updates], {'use_locking': use_locking}, name))

def ScatterMax(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterMax', [ref, indices, updates], {'use_locking': use_locking}, name))

def ScatterMin(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterMin', [ref, indices, updates], {'use_locking': use_locking}, name))

def ScatterMul(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterMul', [ref, indices, updates], {'use_locking': use_locking}, name))

def ScatterNd(indices: TensorLike, updates: TensorLike, shape: TensorLike, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterNd', [indices, updates, shape], {'bad_indices_policy': bad_indices_policy}, name))

def ScatterNdAdd(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = False, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterNdAdd', [ref, indices, updates], {'use_locking': use_locking, 'bad_indices_policy': bad_indices_policy}, name))

def ScatterNdMax(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = False, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterNdMax', [ref, indices, updates], {'use_locking': use_locking, 'bad_indices_policy': bad_indices_policy}, name))

def ScatterNdMin(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = False, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterNdMin', [ref, indices, updates], {'use_locking': use_locking, 'bad_indices_policy': bad_indices_policy}, name))

def ScatterNdNonAliasingAdd(input: TensorLike, indices: TensorLike, updates: TensorLike, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterNdNonAliasingAdd', [input, indices, updates], {'bad_indices_policy': bad_indices_policy}, name))

def ScatterNdSub(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = False, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterNdSub', [ref, indices, updates], {'use_locking': use_locking, 'bad_indices_policy': bad_indices_policy}, name))

def ScatterNdUpdate(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = True, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterNdUpdate', [ref, indices, updates], {'use_locking': use_locking, 'bad_indices_policy': bad_indices_policy}, name))

def ScatterSub(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterSub', [ref, indices, updates], {'use_locking': use_locking}, name))

def ScatterUpdate(ref: TensorLike, indices: TensorLike, updates: TensorLike, use_locking: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ScatterUpdate', [ref, indices, updates], {'use_locking': use_locking}, name))

def SegmentMax(data: TensorLike, segment_ids: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SegmentMax', [data, segment_ids], {}, name))

def SegmentMaxV2(data: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SegmentMaxV2', [data, segment_ids, num_segments], {}, name))

def SegmentMean(data: TensorLike, segment_ids: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SegmentMean', [data, segment_ids], {}, name))

def SegmentMin(data: TensorLike, segment_ids: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SegmentMin', [data, segment_ids], {}, name))

def SegmentMinV2(data: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SegmentMinV2', [data, segment_ids, num_segments], {}, name))

def SegmentProd(data: TensorLike, segment_ids: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SegmentProd', [data, segment_ids], {}, name))

def SegmentProdV2(data: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SegmentProdV2', [data, segment_ids, num_segments], {}, name))

def SegmentSum(data: TensorLike, segment_ids: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SegmentSum', [data, segment_ids], {}, name))

def SegmentSumV2(data: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SegmentSumV2', [data, segment_ids, num_segments], {}, name))

def Select(condition: TensorLike, t: TensorLike, e: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Select', [condition, t, e], {}, name))

def SelectV2(condition: TensorLike, t: TensorLike, e: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SelectV2', [condition, t, e], {}, name))

def SelfAdjointEigV2(input: TensorLike, compute_v: bool = True, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SelfAdjointEigV2', [input], {'compute_v': compute_v}, name))

def Selu(features: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Selu', [features], {}, name))

def SeluGrad(gradients: TensorLike, outputs: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SeluGrad', [gradients, outputs], {}, name))

def SerializeIterator(resource_handle: TensorLike, external_state_policy: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SerializeIterator', [resource_handle], {'external_state_policy': external_state_policy}, name))

def SerializeManySparse(sparse_indices: TensorLike, sparse_values: TensorLike, sparse_shape: TensorLike, out_type: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SerializeManySparse', [sparse_indices, sparse_values, sparse_shape], {'out_type': out_type}, name))

def SerializeSparse(sparse_indices: TensorLike, sparse_values: TensorLike, sparse_shape: TensorLike, out_type: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SerializeSparse', [sparse_indices, sparse_values, sparse_shape], {'out_type': out_type}, name))

def SerializeTensor(tensor: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SerializeTensor', [tensor], {}, name))

def SetSize(set_indices: TensorLike, set_values: TensorLike, set_shape: TensorLike, validate_indices: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SetSize', [set_indices, set_values, set_shape], {'validate_indices': validate_indices}, name))

def Shape(input: TensorLike, out_type: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Shape', [input], {'out_type': out_type}, name))

def ShapeN(input: Sequence[TensorLike], out_type: DTypeLike | None = None, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('ShapeN', [input], {'out_type': out_type}, name))

def ShardDataset(input_dataset: TensorLike, num_shards: TensorLike, index: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], require_non_empty: bool = False, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ShardDataset', [input_dataset, num_shards, index], {'output_types': output_types, 'output_shapes': output_shapes, 'require_non_empty': require_non_empty, 'metadata': metadata}, name))

def ShardedFilename(basename: TensorLike, shard: TensorLike, num_shards: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ShardedFilename', [basename, shard, num_shards], {}, name))

def ShardedFilespec(basename: TensorLike, num_shards: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ShardedFilespec', [basename, num_shards], {}, name))

def ShuffleAndRepeatDataset(input_dataset: TensorLike, buffer_size: TensorLike, seed: TensorLike, seed2: TensorLike, count: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], reshuffle_each_iteration: bool = True, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ShuffleAndRepeatDataset', [input_dataset, buffer_size, seed, seed2, count], {'output_types': output_types, 'output_shapes': output_shapes, 'reshuffle_each_iteration': reshuffle_each_iteration, 'metadata': metadata}, name))

def ShuffleAndRepeatDatasetV2(input_dataset: TensorLike, buffer_size: TensorLike, seed: TensorLike, seed2: TensorLike, count: TensorLike, seed_generator: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], reshuffle_each_iteration: bool = True, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ShuffleAndRepeatDatasetV2', [input_dataset, buffer_size, seed, seed2, count, seed_generator], {'output_types': output_types, 'output_shapes': output_shapes, 'reshuffle_each_iteration': reshuffle_each_iteration, 'metadata': metadata}, name))

def ShuffleDataset(input_dataset: TensorLike, buffer_size: TensorLike, seed: TensorLike, seed2: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], reshuffle_each_iteration: bool = True, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ShuffleDataset', [input_dataset, buffer_size, seed, seed2], {'output_types': output_types, 'output_shapes': output_shapes, 'reshuffle_each_iteration': reshuffle_each_iteration, 'metadata': metadata}, name))

def ShuffleDatasetV2(input_dataset: TensorLike, buffer_size: TensorLike, seed_generator: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ShuffleDatasetV2', [input_dataset, buffer_size, seed_generator], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def ShuffleDatasetV3(input_dataset: TensorLike, buffer_size: TensorLike, seed: TensorLike, seed2: TensorLike, seed_generator: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], reshuffle_each_iteration: bool = True, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ShuffleDatasetV3', [input_dataset, buffer_size, seed, seed2, seed_generator], {'output_types': output_types, 'output_shapes': output_shapes, 'reshuffle_each_iteration': reshuffle_each_iteration, 'metadata': metadata}, name))

def Sigmoid(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Sigmoid', [x], {}, name))

def SigmoidGrad(y: TensorLike, dy: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SigmoidGrad', [y, dy], {}, name))

def Sign(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Sign', [x], {}, name))

def Sin(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Sin', [x], {}, name))

def Sinh(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Sinh', [x], {}, name))

def Size(input: TensorLike, out_type: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Size', [input], {'out_type': out_type}, name))

def SkipDataset(input_dataset: TensorLike, count: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SkipDataset', [input_dataset, count], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def Slice(input: TensorLike, begin: TensorLike, size: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Slice', [input, begin, size], {}, name))

def Snapshot(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Snapshot', [input], {}, name))

def Softmax(logits: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Softmax', [logits], {}, name))

def SoftmaxCrossEntropyWithLogits(features: TensorLike, labels: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SoftmaxCrossEntropyWithLogits', [features, labels], {}, name))

def Softplus(features: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Softplus', [features], {}, name))

def SoftplusGrad(gradients: TensorLike, features: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SoftplusGrad', [gradients, features], {}, name))

def Softsign(features: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Softsign', [features], {}, name))

def SoftsignGrad(gradients: TensorLike, features: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SoftsignGrad', [gradients, features], {}, name))

def SpaceToBatch(input: TensorLike, paddings: TensorLike, block_size: int, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SpaceToBatch', [input, paddings], {'block_size': block_size}, name))

def SpaceToBatchND(input: TensorLike, block_shape: TensorLike, paddings: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SpaceToBatchND', [input, block_shape, paddings], {}, name))

def SpaceToDepth(input: TensorLike, block_size: int, data_format: str | bytes = 'NHWC', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SpaceToDepth', [input], {'block_size': block_size, 'data_format': data_format}, name))

def SparseAccumulatorApplyGradient(handle: TensorLike, local_step: TensorLike, gradient_indices: TensorLike, gradient_values: TensorLike, gradient_shape: TensorLike, has_known_shape: bool, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('SparseAccumulatorApplyGradient', [handle, local_step, gradient_indices, gradient_values, gradient_shape], {'has_known_shape': has_known_shape}, name))

def SparseAccumulatorTakeGradient(handle: TensorLike, num_required: TensorLike, dtype: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SparseAccumulatorTakeGradient', [handle, num_required], {'dtype': dtype}, name))

def SparseAdd(a_indices: TensorLike, a_values: TensorLike, a_shape: TensorLike, b_indices: TensorLike, b_values: TensorLike, b_shape: TensorLike, thresh: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SparseAdd', [a_indices, a_values, a_shape, b_indices, b_values, b_shape, thresh], {}, name))

def SparseAddGrad(backprop_val_grad: TensorLike, a_indices: TensorLike, b_indices: TensorLike, sum_indices: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SparseAddGrad', [backprop_val_grad, a_indices, b_indices, sum_indices], {}, name))

def SparseApplyAdadelta(var: TensorLike, accum: TensorLike, accum_update: TensorLike, lr: TensorLike, rho: TensorLike, epsilon: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseApplyAdadelta', [var, accum, accum_update, lr, rho, epsilon, grad, indices], {'use_locking': use_locking}, name))

def SparseApplyAdagrad(var: TensorLike, accum: TensorLike, lr: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, update_slots: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseApplyAdagrad', [var, accum, lr, grad, indices], {'use_locking': use_locking, 'update_slots': update_slots}, name))

def SparseApplyAdagradDA(var: TensorLike, gradient_accumulator: TensorLike, gradient_squared_accumulator: TensorLike, grad: TensorLike, indices: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, global_step: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseApplyAdagradDA', [var, gradient_accumulator, gradient_squared_accumulator, grad, indices, lr, l1, l2, global_step], {'use_locking': use_locking}, name))

def SparseApplyAdagradV2(var: TensorLike, accum: TensorLike, lr: TensorLike, epsilon: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, update_slots: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseApplyAdagradV2', [var, accum, lr, epsilon, grad, indices], {'use_locking': use_locking, 'update_slots': update_slots}, name))

def SparseApplyCenteredRMSProp(var: TensorLike, mg: TensorLike, ms: TensorLike, mom: TensorLike, lr: TensorLike, rho: TensorLike, momentum: TensorLike, epsilon: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseApplyCenteredRMSProp', [var, mg, ms, mom, lr, rho, momentum, epsilon, grad, indices], {'use_locking': use_locking}, name))

def SparseApplyFtrl(var: TensorLike, accum: TensorLike, linear: TensorLike, grad: TensorLike, indices: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, lr_power: TensorLike, use_locking: bool = False, multiply_linear_by_lr: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseApplyFtrl', [var, accum, linear, grad, indices, lr, l1, l2, lr_power], {'use_locking': use_locking, 'multiply_linear_by_lr': multiply_linear_by_lr}, name))

def SparseApplyFtrlV2(var: TensorLike, accum: TensorLike, linear: TensorLike, grad: TensorLike, indices: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, l2_shrinkage: TensorLike, lr_power: TensorLike, use_locking: bool = False, multiply_linear_by_lr: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseApplyFtrlV2', [var, accum, linear, grad, indices, lr, l1, l2, l2_shrinkage, lr_power], {'use_locking': use_locking, 'multiply_linear_by_lr': multiply_linear_by_lr}, name))

def SparseApplyMomentum(var: TensorLike, accum: TensorLike, lr: TensorLike, grad: TensorLike, indices: TensorLike, momentum: TensorLike, use_locking: bool = False, use_nesterov: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseApplyMomentum', [var, accum, lr, grad, indices, momentum], {'use_locking': use_locking, 'use_nesterov': use_nesterov}, name))

def SparseApplyProximalAdagrad(var: TensorLike, accum: TensorLike, lr: TensorLike, l1: TensorLike, l2: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseApplyProximalAdagrad', [var, accum, lr, l1, l2, grad, indices], {'use_locking': use_locking}, name))

def SparseApplyProximalGradientDescent(var: TensorLike, alpha: TensorLike, l1: TensorLike, l2: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseApplyProximalGradientDescent', [var, alpha, l1, l2, grad, indices], {'use_locking': use_locking}, name))

def SparseApplyRMSProp(var: TensorLike, ms: TensorLike, mom: TensorLike, lr: TensorLike, rho: TensorLike, momentum: TensorLike, epsilon: TensorLike, grad: TensorLike, indices: TensorLike, use_locking: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseApplyRMSProp', [var, ms, mom, lr, rho, momentum, epsilon, grad, indices], {'use_locking': use_locking}, name))

def SparseBincount(indices: TensorLike, values: TensorLike, dense_shape: TensorLike, size: TensorLike, weights: TensorLike, binary_output: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseBincount', [indices, values, dense_shape, size, weights], {'binary_output': binary_output}, name))

def SparseConcat(indices: Sequence[TensorLike], values: Sequence[TensorLike], shapes: Sequence[TensorLike], concat_dim: int, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SparseConcat', [indices, values, shapes], {'concat_dim': concat_dim}, name))

def SparseConditionalAccumulator(dtype: DTypeLike, shape: ShapeLike, container: str | bytes = '', shared_name: str | bytes = '', reduction_type: str | bytes = 'MEAN', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseConditionalAccumulator', [], {'dtype': dtype, 'shape': shape, 'container': container, 'shared_name': shared_name, 'reduction_type': reduction_type}, name))

def SparseCountSparseOutput(indices: TensorLike, values: TensorLike, dense_shape: TensorLike, weights: TensorLike, binary_output: bool, minlength: int = -1, maxlength: int = -1, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SparseCountSparseOutput', [indices, values, dense_shape, weights], {'binary_output': binary_output, 'minlength': minlength, 'maxlength': maxlength}, name))

def SparseCross(indices: Sequence[TensorLike], values: Sequence[TensorLike], shapes: Sequence[TensorLike], dense_inputs: Sequence[TensorLike], hashed_output: bool, num_buckets: int, hash_key: int, out_type: DTypeLike, internal_type: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SparseCross', [indices, values, shapes, dense_inputs], {'hashed_output': hashed_output, 'num_buckets': num_buckets, 'hash_key': hash_key, 'out_type': out_type, 'internal_type': internal_type}, name))

def SparseCrossHashed(indices: Sequence[TensorLike], values: Sequence[TensorLike], shapes: Sequence[TensorLike], dense_inputs: Sequence[TensorLike], num_buckets: TensorLike, strong_hash: TensorLike, salt: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SparseCrossHashed', [indices, values, shapes, dense_inputs, num_buckets, strong_hash, salt], {}, name))

def SparseCrossV2(indices: Sequence[TensorLike], values: Sequence[TensorLike], shapes: Sequence[TensorLike], dense_inputs: Sequence[TensorLike], sep: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SparseCrossV2', [indices, values, shapes, dense_inputs, sep], {}, name))

def SparseDenseCwiseAdd(sp_indices: TensorLike, sp_values: TensorLike, sp_shape: TensorLike, dense: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseDenseCwiseAdd', [sp_indices, sp_values, sp_shape, dense], {}, name))

def SparseDenseCwiseDiv(sp_indices: TensorLike, sp_values: TensorLike, sp_shape: TensorLike, dense: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseDenseCwiseDiv', [sp_indices, sp_values, sp_shape, dense], {}, name))

def SparseDenseCwiseMul(sp_indices: TensorLike, sp_values: TensorLike, sp_shape: TensorLike, dense: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseDenseCwiseMul', [sp_indices, sp_values, sp_shape, dense], {}, name))

def SparseFillEmptyRows(indices: TensorLike, values: TensorLike, dense_shape: TensorLike, default_value: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor, Tensor]', _apply('SparseFillEmptyRows', [indices, values, dense_shape, default_value], {}, name))

def SparseFillEmptyRowsGrad(reverse_index_map: TensorLike, grad_values: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SparseFillEmptyRowsGrad', [reverse_index_map, grad_values], {}, name))

def SparseMatMul(a: TensorLike, b: TensorLike, transpose_a: bool = False, transpose_b: bool = False, a_is_sparse: bool = False, b_is_sparse: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseMatMul', [a, b], {'transpose_a': transpose_a, 'transpose_b': transpose_b, 'a_is_sparse': a_is_sparse, 'b_is_sparse': b_is_sparse}, name))

def SparseReduceMax(input_indices: TensorLike, input_values: TensorLike, input_shape: TensorLike, reduction_axes: TensorLike, keep_dims: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseReduceMax', [input_indices, input_values, input_shape, reduction_axes], {'keep_dims': keep_dims}, name))

def SparseReduceMaxSparse(input_indices: TensorLike, input_values: TensorLike, input_shape: TensorLike, reduction_axes: TensorLike, keep_dims: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SparseReduceMaxSparse', [input_indices, input_values, input_shape, reduction_axes], {'keep_dims': keep_dims}, name))

def SparseReduceSum(input_indices: TensorLike, input_values: TensorLike, input_shape: TensorLike, reduction_axes: TensorLike, keep_dims: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseReduceSum', [input_indices, input_values, input_shape, reduction_axes], {'keep_dims': keep_dims}, name))

def SparseReduceSumSparse(input_indices: TensorLike, input_values: TensorLike, input_shape: TensorLike, reduction_axes: TensorLike, keep_dims: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SparseReduceSumSparse', [input_indices, input_values, input_shape, reduction_axes], {'keep_dims': keep_dims}, name))

def SparseReorder(input_indices: TensorLike, input_values: TensorLike, input_shape: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SparseReorder', [input_indices, input_values, input_shape], {}, name))

def SparseReshape(input_indices: TensorLike, input_shape: TensorLike, new_shape: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SparseReshape', [input_indices, input_shape, new_shape], {}, name))

def SparseSegmentMean(data: TensorLike, indices: TensorLike, segment_ids: TensorLike, sparse_gradient: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseSegmentMean', [data, indices, segment_ids], {'sparse_gradient': sparse_gradient}, name))

def SparseSegmentMeanGrad(grad: TensorLike, indices: TensorLike, segment_ids: TensorLike, output_dim0: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseSegmentMeanGrad', [grad, indices, segment_ids, output_dim0], {}, name))

def SparseSegmentMeanGradV2(grad: TensorLike, indices: TensorLike, segment_ids: TensorLike, dense_output_dim0: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SparseSegmentMeanGradV2', [grad, indices, segment_ids, dense_output_dim0], {}, name))

def SparseSegmentMeanWithNumSegments(data: TensorLike, indices: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, sparse_gradient: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseSegmentMeanWithNumSegments', [data, indices, segment_ids, num_segments], {'sparse_gradient': sparse_gradient}, name))

def SparseSegmentSqrtN(data: TensorLike, indices: TensorLike, segment_ids: TensorLike, sparse_gradient: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseSegmentSqrtN', [data, indices, segment_ids], {'sparse_gradient': sparse_gradient}, name))

def SparseSegmentSqrtNGrad(grad: TensorLike, indices: TensorLike, segment_ids: TensorLike, output_dim0: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseSegmentSqrtNGrad', [grad, indices, segment_ids, output_dim0], {}, name))

def SparseSegmentSqrtNGradV2(grad: TensorLike, indices: TensorLike, segment_ids: TensorLike, dense_output_dim0: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SparseSegmentSqrtNGradV2', [grad, indices, segment_ids, dense_output_dim0], {}, name))

def SparseSegmentSqrtNWithNumSegments(data: TensorLike, indices: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, sparse_gradient: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseSegmentSqrtNWithNumSegments', [data, indices, segment_ids, num_segments], {'sparse_gradient': sparse_gradient}, name))

def SparseSegmentSum(data: TensorLike, indices: TensorLike, segment_ids: TensorLike, sparse_gradient: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseSegmentSum', [data, indices, segment_ids], {'sparse_gradient': sparse_gradient}, name))

def SparseSegmentSumGrad(grad: TensorLike, indices: TensorLike, segment_ids: TensorLike, output_dim0: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseSegmentSumGrad', [grad, indices, segment_ids, output_dim0], {}, name))

def SparseSegmentSumGradV2(grad: TensorLike, indices: TensorLike, segment_ids: TensorLike, dense_output_dim0: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SparseSegmentSumGradV2', [grad, indices, segment_ids, dense_output_dim0], {}, name))

def SparseSegmentSumWithNumSegments(data: TensorLike, indices: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, sparse_gradient: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseSegmentSumWithNumSegments', [data, indices, segment_ids, num_segments], {'sparse_gradient': sparse_gradient}, name))

def SparseSlice(indices: TensorLike, values: TensorLike, shape: TensorLike, start: TensorLike, size: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SparseSlice', [indices, values, shape, start, size], {}, name))

def SparseSliceGrad(backprop_val_grad: TensorLike, input_indices: TensorLike, input_start: TensorLike, output_indices: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseSliceGrad', [backprop_val_grad, input_indices, input_start, output_indices], {}, name))

def SparseSoftmax(sp_indices: TensorLike, sp_values: TensorLike, sp_shape: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseSoftmax', [sp_indices, sp_values, sp_shape], {}, name))

def SparseSoftmaxCrossEntropyWithLogits(features: TensorLike, labels: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SparseSoftmaxCrossEntropyWithLogits', [features, labels], {}, name))

def SparseSparseMaximum(a_indices: TensorLike, a_values: TensorLike, a_shape: TensorLike, b_indices: TensorLike, b_values: TensorLike, b_shape: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SparseSparseMaximum', [a_indices, a_values, a_shape, b_indices, b_values, b_shape], {}, name))

def SparseSparseMinimum(a_indices: TensorLike, a_values: TensorLike, a_shape: TensorLike, b_indices: TensorLike, b_values: TensorLike, b_shape: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('SparseSparseMinimum', [a_indices, a_values, a_shape, b_indices, b_values, b_shape], {}, name))

def SparseSplit(split_dim: TensorLike, indices: TensorLike, values: TensorLike, shape: TensorLike, num_split: int, name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor]]:
    return _t.cast('tuple[list[Tensor], list[Tensor], list[Tensor]]', _apply('SparseSplit', [split_dim, indices, values, shape], {'num_split': num_split}, name))

def SparseTensorDenseAdd(a_indices: TensorLike, a_values: TensorLike, a_shape: TensorLike, b: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseTensorDenseAdd', [a_indices, a_values, a_shape, b], {}, name))

def SparseTensorDenseMatMul(a_indices: TensorLike, a_values: TensorLike, a_shape: TensorLike, b: TensorLike, adjoint_a: bool = False, adjoint_b: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseTensorDenseMatMul', [a_indices, a_values, a_shape, b], {'adjoint_a': adjoint_a, 'adjoint_b': adjoint_b}, name))

def SparseTensorSliceDataset(indices: TensorLike, values: TensorLike, dense_shape: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseTensorSliceDataset', [indices, values, dense_shape], {}, name))

def SparseToDense(sparse_indices: TensorLike, output_shape: TensorLike, sparse_values: TensorLike, default_value: TensorLike, validate_indices: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SparseToDense', [sparse_indices, output_shape, sparse_values, default_value], {'validate_indices': validate_indices}, name))

def SparseToSparseSetOperation(set1_indices: TensorLike, set1_values: TensorLike, set1_shape: TensorLike, set2_indices: TensorLike, set2_values: TensorLike, set2_shape: TensorLike, set_operation: str | bytes, validate_indices: bool = True, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('SparseToSparseSetOperation', [set1_indices, set1_values, set1_shape, set2_indices, set2_values, set2_shape], {'set_operation': set_operation, 'validate_indices': validate_indices}, name))

def Spence(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Spence', [x], {}, name))

def Split(split_dim: TensorLike, value: TensorLike, num_split: int, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('Split', [split_dim, value], {'num_split': num_split}, name))

def SplitV(value: TensorLike, size_splits: TensorLike, split_dim: TensorLike, num_split: int, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('SplitV', [value, size_splits, split_dim], {'num_split': num_split}, name))

def Sqrt(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Sqrt', [x], {}, name))

def SqrtGrad(y: TensorLike, dy: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SqrtGrad', [y, dy], {}, name))

def Square(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Square', [x], {}, name))

def SquaredDifference(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SquaredDifference', [x, y], {}, name))

def Squeeze(input: TensorLike, squeeze_dims: Sequence[int] = (), name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Squeeze', [input], {'squeeze_dims': squeeze_dims}, name))

def Stack(elem_type: DTypeLike, stack_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Stack', [], {'elem_type': elem_type, 'stack_name': stack_name}, name))

def StackClose(handle: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('StackClose', [handle], {}, name))

def StackCloseV2(handle: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('StackCloseV2', [handle], {}, name))

def StackPop(handle: TensorLike, elem_type: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StackPop', [handle], {'elem_type': elem_type}, name))

def StackPopV2(handle: TensorLike, elem_type: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StackPopV2', [handle], {'elem_type': elem_type}, name))

def StackPush(handle: TensorLike, elem: TensorLike, swap_memory: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StackPush', [handle, elem], {'swap_memory': swap_memory}, name))

def StackPushV2(handle: TensorLike, elem: TensorLike, swap_memory: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StackPushV2', [handle, elem], {'swap_memory': swap_memory}, name))

def StackV2(max_size: TensorLike, elem_type: DTypeLike, stack_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StackV2', [max_size], {'elem_type': elem_type, 'stack_name': stack_name}, name))

def Stage(values: Sequence[TensorLike], capacity: int = 0, memory_limit: int = 0, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('Stage', [values], {'capacity': capacity, 'memory_limit': memory_limit, 'container': container, 'shared_name': shared_name}, name))

def StageClear(dtypes: Sequence[DTypeLike], capacity: int = 0, memory_limit: int = 0, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('StageClear', [], {'dtypes': dtypes, 'capacity': capacity, 'memory_limit': memory_limit, 'container': container, 'shared_name': shared_name}, name))

def StagePeek(index: TensorLike, dtypes: Sequence[DTypeLike], capacity: int = 0, memory_limit: int = 0, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('StagePeek', [index], {'dtypes': dtypes, 'capacity': capacity, 'memory_limit': memory_limit, 'container': container, 'shared_name': shared_name}, name))

def StageSize(dtypes: Sequence[DTypeLike], capacity: int = 0, memory_limit: int = 0, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StageSize', [], {'dtypes': dtypes, 'capacity': capacity, 'memory_limit': memory_limit, 'container': container, 'shared_name': shared_name}, name))

def StatefulPartitionedCall(args: Sequence[TensorLike], Tout: Sequence[DTypeLike], f: FunctionLike, config: str | bytes = '', config_proto: str | bytes = '', executor_type: str | bytes = '', name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('StatefulPartitionedCall', [args], {'Tout': Tout, 'f': f, 'config': config, 'config_proto': config_proto, 'executor_type': executor_type}, name))

def StatefulRandomBinomial(resource: TensorLike, algorithm: TensorLike, shape: TensorLike, counts: TensorLike, probs: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatefulRandomBinomial', [resource, algorithm, shape, counts, probs], {'dtype': dtype}, name))

def StatefulStandardNormalV2(resource: TensorLike, algorithm: TensorLike, shape: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatefulStandardNormalV2', [resource, algorithm, shape], {'dtype': dtype}, name))

def StatefulTruncatedNormal(resource: TensorLike, algorithm: TensorLike, shape: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatefulTruncatedNormal', [resource, algorithm, shape], {'dtype': dtype}, name))

def StatefulUniform(resource: TensorLike, algorithm: TensorLike, shape: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatefulUniform', [resource, algorithm, shape], {'dtype': dtype}, name))

def StatefulUniformFullInt(resource: TensorLike, algorithm: TensorLike, shape: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatefulUniformFullInt', [resource, algorithm, shape], {'dtype': dtype}, name))

def StatefulUniformInt(resource: TensorLike, algorithm: TensorLike, shape: TensorLike, minval: TensorLike, maxval: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatefulUniformInt', [resource, algorithm, shape, minval, maxval], {}, name))

def StatelessCase(branch_index: TensorLike, input: Sequence[TensorLike], Tout: Sequence[DTypeLike], branches: Sequence[FunctionLike], output_shapes: Sequence[ShapeLike] | None = None, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('StatelessCase', [branch_index, input], {'Tout': Tout, 'branches': branches, 'output_shapes': output_shapes}, name))

def StatelessIf(cond: TensorLike, input: Sequence[TensorLike], Tout: Sequence[DTypeLike], then_branch: FunctionLike, else_branch: FunctionLike, output_shapes: Sequence[ShapeLike] | None = None, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('StatelessIf', [cond, input], {'Tout': Tout, 'then_branch': then_branch, 'else_branch': else_branch, 'output_shapes': output_shapes}, name))

def StatelessMultinomial(logits: TensorLike, num_samples: TensorLike, seed: TensorLike, output_dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessMultinomial', [logits, num_samples, seed], {'output_dtype': output_dtype}, name))

def StatelessParameterizedTruncatedNormal(shape: TensorLike, seed: TensorLike, means: TensorLike, stddevs: TensorLike, minvals: TensorLike, maxvals: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessParameterizedTruncatedNormal', [shape, seed, means, stddevs, minvals, maxvals], {}, name))

def StatelessRandomBinomial(shape: TensorLike, seed: TensorLike, counts: TensorLike, probs: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomBinomial', [shape, seed, counts, probs], {'dtype': dtype}, name))

def StatelessRandomGammaV2(shape: TensorLike, seed: TensorLike, alpha: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomGammaV2', [shape, seed, alpha], {}, name))

def StatelessRandomGammaV3(shape: TensorLike, key: TensorLike, counter: TensorLike, alg: TensorLike, alpha: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomGammaV3', [shape, key, counter, alg, alpha], {}, name))

def StatelessRandomGetAlg(name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomGetAlg', [], {}, name))

def StatelessRandomGetKeyCounter(seed: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('StatelessRandomGetKeyCounter', [seed], {}, name))

def StatelessRandomGetKeyCounterAlg(seed: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('StatelessRandomGetKeyCounterAlg', [seed], {}, name))

def StatelessRandomNormal(shape: TensorLike, seed: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomNormal', [shape, seed], {'dtype': dtype}, name))

def StatelessRandomNormalV2(shape: TensorLike, key: TensorLike, counter: TensorLike, alg: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomNormalV2', [shape, key, counter, alg], {'dtype': dtype}, name))

def StatelessRandomPoisson(shape: TensorLike, seed: TensorLike, lam: TensorLike, dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomPoisson', [shape, seed, lam], {'dtype': dtype}, name))

def StatelessRandomUniform(shape: TensorLike, seed: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomUniform', [shape, seed], {'dtype': dtype}, name))

def StatelessRandomUniformFullInt(shape: TensorLike, seed: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomUniformFullInt', [shape, seed], {'dtype': dtype}, name))

def StatelessRandomUniformFullIntV2(shape: TensorLike, key: TensorLike, counter: TensorLike, alg: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomUniformFullIntV2', [shape, key, counter, alg], {'dtype': dtype}, name))

def StatelessRandomUniformInt(shape: TensorLike, seed: TensorLike, minval: TensorLike, maxval: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomUniformInt', [shape, seed, minval, maxval], {}, name))

def StatelessRandomUniformIntV2(shape: TensorLike, key: TensorLike, counter: TensorLike, alg: TensorLike, minval: TensorLike, maxval: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomUniformIntV2', [shape, key, counter, alg, minval, maxval], {}, name))

def StatelessRandomUniformV2(shape: TensorLike, key: TensorLike, counter: TensorLike, alg: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessRandomUniformV2', [shape, key, counter, alg], {'dtype': dtype}, name))

def StatelessSampleDistortedBoundingBox(image_size: TensorLike, bounding_boxes: TensorLike, min_object_covered: TensorLike, seed: TensorLike, aspect_ratio_range: Sequence[float] | None = None, area_range: Sequence[float] | None = None, max_attempts: int = 100, use_image_if_no_bounding_boxes: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('StatelessSampleDistortedBoundingBox', [image_size, bounding_boxes, min_object_covered, seed], {'aspect_ratio_range': aspect_ratio_range, 'area_range': area_range, 'max_attempts': max_attempts, 'use_image_if_no_bounding_boxes': use_image_if_no_bounding_boxes}, name))

def StatelessShuffle(value: TensorLike, key: TensorLike, counter: TensorLike, alg: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessShuffle', [value, key, counter, alg], {}, name))

def StatelessTruncatedNormal(shape: TensorLike, seed: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessTruncatedNormal', [shape, seed], {'dtype': dtype}, name))

def StatelessTruncatedNormalV2(shape: TensorLike, key: TensorLike, counter: TensorLike, alg: TensorLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StatelessTruncatedNormalV2', [shape, key, counter, alg], {'dtype': dtype}, name))

def StatelessWhile(input: Sequence[TensorLike], cond: FunctionLike, body: FunctionLike, output_shapes: Sequence[ShapeLike] | None = None, parallel_iterations: int = 10, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('StatelessWhile', [input], {'cond': cond, 'body': body, 'output_shapes': output_shapes, 'parallel_iterations': parallel_iterations}, name))

def StaticRegexFullMatch(input: TensorLike, pattern: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StaticRegexFullMatch', [input], {'pattern': pattern}, name))

def StaticRegexReplace(input: TensorLike, pattern: str | bytes, rewrite: str | bytes, replace_global: bool = True, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StaticRegexReplace', [input], {'pattern': pattern, 'rewrite': rewrite, 'replace_global': replace_global}, name))

def StopGradient(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StopGradient', [input], {}, name))

def StridedSlice(input: TensorLike, begin: TensorLike, end: TensorLike, strides: TensorLike, begin_mask: int = 0, end_mask: int = 0, ellipsis_mask: int = 0, new_axis_mask: int = 0, shrink_axis_mask: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StridedSlice', [input, begin, end, strides], {'begin_mask': begin_mask, 'end_mask': end_mask, 'ellipsis_mask': ellipsis_mask, 'new_axis_mask': new_axis_mask, 'shrink_axis_mask': shrink_axis_mask}, name))

def StridedSliceAssign(ref: TensorLike, begin: TensorLike, end: TensorLike, strides: TensorLike, value: TensorLike, begin_mask: int = 0, end_mask: int = 0, ellipsis_mask: int = 0, new_axis_mask: int = 0, shrink_axis_mask: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StridedSliceAssign', [ref, begin, end, strides, value], {'begin_mask': begin_mask, 'end_mask': end_mask, 'ellipsis_mask': ellipsis_mask, 'new_axis_mask': new_axis_mask, 'shrink_axis_mask': shrink_axis_mask}, name))

def StridedSliceGrad(shape: TensorLike, begin: TensorLike, end: TensorLike, strides: TensorLike, dy: TensorLike, begin_mask: int = 0, end_mask: int = 0, ellipsis_mask: int = 0, new_axis_mask: int = 0, shrink_axis_mask: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StridedSliceGrad', [shape, begin, end, strides, dy], {'begin_mask': begin_mask, 'end_mask': end_mask, 'ellipsis_mask': ellipsis_mask, 'new_axis_mask': new_axis_mask, 'shrink_axis_mask': shrink_axis_mask}, name))

def StringFormat(inputs: Sequence[TensorLike], template: str | bytes = '%s', placeholder: str | bytes = '%s', summarize: int = 3, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StringFormat', [inputs], {'template': template, 'placeholder': placeholder, 'summarize': summarize}, name))

def StringJoin(inputs: Sequence[TensorLike], separator: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StringJoin', [inputs], {'separator': separator}, name))

def StringLength(input: TensorLike, unit: str | bytes = 'BYTE', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StringLength', [input], {'unit': unit}, name))

def StringLower(input: TensorLike, encoding: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StringLower', [input], {'encoding': encoding}, name))

def StringNGrams(data: TensorLike, data_splits: TensorLike, separator: str | bytes, ngram_widths: Sequence[int], left_pad: str | bytes, right_pad: str | bytes, pad_width: int, preserve_short_sequences: bool, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('StringNGrams', [data, data_splits], {'separator': separator, 'ngram_widths': ngram_widths, 'left_pad': left_pad, 'right_pad': right_pad, 'pad_width': pad_width, 'preserve_short_sequences': preserve_short_sequences}, name))

def StringSplit(input: TensorLike, delimiter: TensorLike, skip_empty: bool = True, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('StringSplit', [input, delimiter], {'skip_empty': skip_empty}, name))

def StringSplitV2(input: TensorLike, sep: TensorLike, maxsplit: int = -1, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('StringSplitV2', [input, sep], {'maxsplit': maxsplit}, name))

def StringStrip(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StringStrip', [input], {}, name))

def StringToHashBucket(string_tensor: TensorLike, num_buckets: int, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StringToHashBucket', [string_tensor], {'num_buckets': num_buckets}, name))

def StringToHashBucketFast(input: TensorLike, num_buckets: int, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StringToHashBucketFast', [input], {'num_buckets': num_buckets}, name))

def StringToHashBucketStrong(input: TensorLike, num_buckets: int, key: Sequence[int], name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StringToHashBucketStrong', [input], {'num_buckets': num_buckets, 'key': key}, name))

def StringToNumber(string_tensor: TensorLike, out_type: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StringToNumber', [string_tensor], {'out_type': out_type}, name))

def StringUpper(input: TensorLike, encoding: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('StringUpper', [input], {'encoding': encoding}, name))

def Sub(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Sub', [x, y], {}, name))

def Substr(input: TensorLike, pos: TensorLike, len: TensorLike, unit: str | bytes = 'BYTE', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Substr', [input, pos, len], {'unit': unit}, name))

def Sum(input: TensorLike, reduction_indices: TensorLike, keep_dims: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Sum', [input, reduction_indices], {'keep_dims': keep_dims}, name))

def SummaryWriter(shared_name: str | bytes = '', container: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('SummaryWriter', [], {'shared_name': shared_name, 'container': container}, name))

def Svd(input: TensorLike, compute_uv: bool = True, full_matrices: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('Svd', [input], {'compute_uv': compute_uv, 'full_matrices': full_matrices}, name))

def Switch(data: TensorLike, pred: TensorLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('Switch', [data, pred], {}, name))

def SymbolicGradient(input: Sequence[TensorLike], Tout: Sequence[DTypeLike], f: FunctionLike, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('SymbolicGradient', [input], {'Tout': Tout, 'f': f}, name))

def SyncDevice(name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('SyncDevice', [], {}, name))

def TFRecordDataset(filenames: TensorLike, compression_type: TensorLike, buffer_size: TensorLike, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TFRecordDataset', [filenames, compression_type, buffer_size], {'metadata': metadata}, name))

def TFRecordDatasetV2(filenames: TensorLike, compression_type: TensorLike, buffer_size: TensorLike, byte_offsets: TensorLike, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TFRecordDatasetV2', [filenames, compression_type, buffer_size, byte_offsets], {'metadata': metadata}, name))

def TFRecordReader(container: str | bytes = '', shared_name: str | bytes = '', compression_type: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TFRecordReader', [], {'container': container, 'shared_name': shared_name, 'compression_type': compression_type}, name))

def TFRecordReaderV2(container: str | bytes = '', shared_name: str | bytes = '', compression_type: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TFRecordReaderV2', [], {'container': container, 'shared_name': shared_name, 'compression_type': compression_type}, name))

def TakeDataset(input_dataset: TensorLike, count: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TakeDataset', [input_dataset, count], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def TakeManySparseFromTensorsMap(sparse_handles: TensorLike, dtype: DTypeLike, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('TakeManySparseFromTensorsMap', [sparse_handles], {'dtype': dtype, 'container': container, 'shared_name': shared_name}, name))

def TakeWhileDataset(input_dataset: TensorLike, other_arguments: Sequence[TensorLike], predicate: FunctionLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TakeWhileDataset', [input_dataset, other_arguments], {'predicate': predicate, 'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def Tan(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Tan', [x], {}, name))

def Tanh(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Tanh', [x], {}, name))

def TanhGrad(y: TensorLike, dy: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TanhGrad', [y, dy], {}, name))

def TemporaryVariable(shape: ShapeLike, dtype: DTypeLike, var_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TemporaryVariable', [], {'shape': shape, 'dtype': dtype, 'var_name': var_name}, name))

def TensorArray(size: TensorLike, dtype: DTypeLike, dynamic_size: bool = False, clear_after_read: bool = True, tensor_array_name: str | bytes = '', element_shape: ShapeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArray', [size], {'dtype': dtype, 'dynamic_size': dynamic_size, 'clear_after_read': clear_after_read, 'tensor_array_name': tensor_array_name, 'element_shape': element_shape}, name))

def TensorArrayClose(handle: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('TensorArrayClose', [handle], {}, name))

def TensorArrayCloseV2(handle: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('TensorArrayCloseV2', [handle], {}, name))

def TensorArrayCloseV3(handle: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('TensorArrayCloseV3', [handle], {}, name))

def TensorArrayConcat(handle: TensorLike, flow_in: TensorLike, dtype: DTypeLike, element_shape_except0: ShapeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('TensorArrayConcat', [handle, flow_in], {'dtype': dtype, 'element_shape_except0': element_shape_except0}, name))

def TensorArrayConcatV2(handle: TensorLike, flow_in: TensorLike, dtype: DTypeLike, element_shape_except0: ShapeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('TensorArrayConcatV2', [handle, flow_in], {'dtype': dtype, 'element_shape_except0': element_shape_except0}, name))

def TensorArrayConcatV3(handle: TensorLike, flow_in: TensorLike, dtype: DTypeLike, element_shape_except0: ShapeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('TensorArrayConcatV3', [handle, flow_in], {'dtype': dtype, 'element_shape_except0': element_shape_except0}, name))

def TensorArrayGather(handle: TensorLike, indices: TensorLike, flow_in: TensorLike, dtype: DTypeLike, element_shape: ShapeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayGather', [handle, indices, flow_in], {'dtype': dtype, 'element_shape': element_shape}, name))

def TensorArrayGatherV2(handle: TensorLike, indices: TensorLike, flow_in: TensorLike, dtype: DTypeLike, element_shape: ShapeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayGatherV2', [handle, indices, flow_in], {'dtype': dtype, 'element_shape': element_shape}, name))

def TensorArrayGatherV3(handle: TensorLike, indices: TensorLike, flow_in: TensorLike, dtype: DTypeLike, element_shape: ShapeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayGatherV3', [handle, indices, flow_in], {'dtype': dtype, 'element_shape': element_shape}, name))

def TensorArrayGrad(handle: TensorLike, flow_in: TensorLike, source: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayGrad', [handle, flow_in], {'source': source}, name))

def TensorArrayGradV2(handle: TensorLike, flow_in: TensorLike, source: str | bytes, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayGradV2', [handle, flow_in], {'source': source}, name))

def TensorArrayGradV3(handle: TensorLike, flow_in: TensorLike, source: str | bytes, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('TensorArrayGradV3', [handle, flow_in], {'source': source}, name))

def TensorArrayGradWithShape(handle: TensorLike, flow_in: TensorLike, shape_to_prepend: TensorLike, source: str | bytes, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('TensorArrayGradWithShape', [handle, flow_in, shape_to_prepend], {'source': source}, name))

def TensorArrayPack(handle: TensorLike, flow_in: TensorLike, dtype: DTypeLike, element_shape: ShapeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayPack', [handle, flow_in], {'dtype': dtype, 'element_shape': element_shape}, name))

def TensorArrayRead(handle: TensorLike, index: TensorLike, flow_in: TensorLike, dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayRead', [handle, index, flow_in], {'dtype': dtype}, name))

def TensorArrayReadV2(handle: TensorLike, index: TensorLike, flow_in: TensorLike, dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayReadV2', [handle, index, flow_in], {'dtype': dtype}, name))

def TensorArrayReadV3(handle: TensorLike, index: TensorLike, flow_in: TensorLike, dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayReadV3', [handle, index, flow_in], {'dtype': dtype}, name))

def TensorArrayScatter(handle: TensorLike, indices: TensorLike, value: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayScatter', [handle, indices, value, flow_in], {}, name))

def TensorArrayScatterV2(handle: TensorLike, indices: TensorLike, value: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayScatterV2', [handle, indices, value, flow_in], {}, name))

def TensorArrayScatterV3(handle: TensorLike, indices: TensorLike, value: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayScatterV3', [handle, indices, value, flow_in], {}, name))

def TensorArraySize(handle: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArraySize', [handle, flow_in], {}, name))

def TensorArraySizeV2(handle: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArraySizeV2', [handle, flow_in], {}, name))

def TensorArraySizeV3(handle: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArraySizeV3', [handle, flow_in], {}, name))

def TensorArraySplit(handle: TensorLike, value: TensorLike, lengths: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArraySplit', [handle, value, lengths, flow_in], {}, name))

def TensorArraySplitV2(handle: TensorLike, value: TensorLike, lengths: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArraySplitV2', [handle, value, lengths, flow_in], {}, name))

def TensorArraySplitV3(handle: TensorLike, value: TensorLike, lengths: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArraySplitV3', [handle, value, lengths, flow_in], {}, name))

def TensorArrayUnpack(handle: TensorLike, value: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayUnpack', [handle, value, flow_in], {}, name))

def TensorArrayV2(size: TensorLike, dtype: DTypeLike, element_shape: ShapeLike | None = None, dynamic_size: bool = False, clear_after_read: bool = True, tensor_array_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayV2', [size], {'dtype': dtype, 'element_shape': element_shape, 'dynamic_size': dynamic_size, 'clear_after_read': clear_after_read, 'tensor_array_name': tensor_array_name}, name))

def TensorArrayV3(size: TensorLike, dtype: DTypeLike, element_shape: ShapeLike | None = None, dynamic_size: bool = False, clear_after_read: bool = True, identical_element_shapes: bool = False, tensor_array_name: str | bytes = '', name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('TensorArrayV3', [size], {'dtype': dtype, 'element_shape': element_shape, 'dynamic_size': dynamic_size, 'clear_after_read': clear_after_read, 'identical_element_shapes': identical_element_shapes, 'tensor_array_name': tensor_array_name}, name))

def TensorArrayWrite(handle: TensorLike, index: TensorLike, value: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayWrite', [handle, index, value, flow_in], {}, name))

def TensorArrayWriteV2(handle: TensorLike, index: TensorLike, value: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayWriteV2', [handle, index, value, flow_in], {}, name))

def TensorArrayWriteV3(handle: TensorLike, index: TensorLike, value: TensorLike, flow_in: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorArrayWriteV3', [handle, index, value, flow_in], {}, name))

def TensorDataset(components: Sequence[TensorLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorDataset', [components], {'output_shapes': output_shapes, 'metadata': metadata}, name))

def TensorListConcat(input_handle: TensorLike, element_dtype: DTypeLike, element_shape: ShapeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('TensorListConcat', [input_handle], {'element_dtype': element_dtype, 'element_shape': element_shape}, name))

def TensorListConcatLists(input_a: TensorLike, input_b: TensorLike, element_dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListConcatLists', [input_a, input_b], {'element_dtype': element_dtype}, name))

def TensorListConcatV2(input_handle: TensorLike, element_shape: TensorLike, leading_dims: TensorLike, element_dtype: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('TensorListConcatV2', [input_handle, element_shape, leading_dims], {'element_dtype': element_dtype}, name))

def TensorListElementShape(input_handle: TensorLike, shape_type: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListElementShape', [input_handle], {'shape_type': shape_type}, name))

def TensorListFromTensor(tensor: TensorLike, element_shape: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListFromTensor', [tensor, element_shape], {}, name))

def TensorListGather(input_handle: TensorLike, indices: TensorLike, element_shape: TensorLike, element_dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListGather', [input_handle, indices, element_shape], {'element_dtype': element_dtype}, name))

def TensorListGetItem(input_handle: TensorLike, index: TensorLike, element_shape: TensorLike, element_dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListGetItem', [input_handle, index, element_shape], {'element_dtype': element_dtype}, name))

def TensorListLength(input_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListLength', [input_handle], {}, name))

def TensorListPopBack(input_handle: TensorLike, element_shape: TensorLike, element_dtype: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('TensorListPopBack', [input_handle, element_shape], {'element_dtype': element_dtype}, name))

def TensorListPushBack(input_handle: TensorLike, tensor: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListPushBack', [input_handle, tensor], {}, name))

def TensorListPushBackBatch(input_handles: TensorLike, tensor: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListPushBackBatch', [input_handles, tensor], {}, name))

def TensorListReserve(element_shape: TensorLike, num_elements: TensorLike, element_dtype: DTypeLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListReserve', [element_shape, num_elements], {'element_dtype': element_dtype}, name))

def TensorListResize(input_handle: TensorLike, size: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListResize', [input_handle, size], {}, name))

def TensorListScatter(tensor: TensorLike, indices: TensorLike, element_shape: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListScatter', [tensor, indices, element_shape], {}, name))

def TensorListScatterIntoExistingList(input_handle: TensorLike, tensor: TensorLike, indices: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListScatterIntoExistingList', [input_handle, tensor, indices], {}, name))

def TensorListScatterV2(tensor: TensorLike, indices: TensorLike, element_shape: TensorLike, num_elements: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListScatterV2', [tensor, indices, element_shape, num_elements], {}, name))

def TensorListSetItem(input_handle: TensorLike, index: TensorLike, item: TensorLike, resize_if_index_out_of_bounds: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListSetItem', [input_handle, index, item], {'resize_if_index_out_of_bounds': resize_if_index_out_of_bounds}, name))

def TensorListSplit(tensor: TensorLike, element_shape: TensorLike, lengths: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListSplit', [tensor, element_shape, lengths], {}, name))

def TensorListStack(input_handle: TensorLike, element_shape: TensorLike, element_dtype: DTypeLike, num_elements: int = -1, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorListStack', [input_handle, element_shape], {'element_dtype': element_dtype, 'num_elements': num_elements}, name))

def TensorScatterAdd(tensor: TensorLike, indices: TensorLike, updates: TensorLike, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorScatterAdd', [tensor, indices, updates], {'bad_indices_policy': bad_indices_policy}, name))

def TensorScatterMax(tensor: TensorLike, indices: TensorLike, updates: TensorLike, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorScatterMax', [tensor, indices, updates], {'bad_indices_policy': bad_indices_policy}, name))

def TensorScatterMin(tensor: TensorLike, indices: TensorLike, updates: TensorLike, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorScatterMin', [tensor, indices, updates], {'bad_indices_policy': bad_indices_policy}, name))

def TensorScatterSub(tensor: TensorLike, indices: TensorLike, updates: TensorLike, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorScatterSub', [tensor, indices, updates], {'bad_indices_policy': bad_indices_policy}, name))

def TensorScatterUpdate(tensor: TensorLike, indices: TensorLike, updates: TensorLike, bad_indices_policy: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorScatterUpdate', [tensor, indices, updates], {'bad_indices_policy': bad_indices_policy}, name))

def TensorSliceDataset(components: Sequence[TensorLike], output_shapes: Sequence[ShapeLike], is_files: bool = False, metadata: str | bytes = '', replicate_on_split: bool = False, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorSliceDataset', [components], {'output_shapes': output_shapes, 'is_files': is_files, 'metadata': metadata, 'replicate_on_split': replicate_on_split}, name))

def TensorStridedSliceUpdate(input: TensorLike, begin: TensorLike, end: TensorLike, strides: TensorLike, value: TensorLike, begin_mask: int = 0, end_mask: int = 0, ellipsis_mask: int = 0, new_axis_mask: int = 0, shrink_axis_mask: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorStridedSliceUpdate', [input, begin, end, strides, value], {'begin_mask': begin_mask, 'end_mask': end_mask, 'ellipsis_mask': ellipsis_mask, 'new_axis_mask': new_axis_mask, 'shrink_axis_mask': shrink_axis_mask}, name))

def TensorSummary(tensor: TensorLike, description: str | bytes = '', labels: Sequence[str | bytes] | None = None, display_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorSummary', [tensor], {'description': description, 'labels': labels, 'display_name': display_name}, name))

def TensorSummaryV2(tag: TensorLike, tensor: TensorLike, serialized_summary_metadata: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TensorSummaryV2', [tag, tensor, serialized_summary_metadata], {}, name))

def TextLineDataset(filenames: TensorLike, compression_type: TensorLike, buffer_size: TensorLike, metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TextLineDataset', [filenames, compression_type, buffer_size], {'metadata': metadata}, name))

def TextLineReader(skip_header_lines: int = 0, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TextLineReader', [], {'skip_header_lines': skip_header_lines, 'container': container, 'shared_name': shared_name}, name))

def TextLineReaderV2(skip_header_lines: int = 0, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TextLineReaderV2', [], {'skip_header_lines': skip_header_lines, 'container': container, 'shared_name': shared_name}, name))

def ThreadUnsafeUnigramCandidateSampler(true_classes: TensorLike, num_true: int, num_sampled: int, unique: bool, range_max: int, seed: int = 0, seed2: int = 0, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('ThreadUnsafeUnigramCandidateSampler', [true_classes], {'num_true': num_true, 'num_sampled': num_sampled, 'unique': unique, 'range_max': range_max, 'seed': seed, 'seed2': seed2}, name))

def Tile(input: TensorLike, multiples: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Tile', [input, multiples], {}, name))

def Timestamp(name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Timestamp', [], {}, name))

def ToBool(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ToBool', [input], {}, name))

def TopK(input: TensorLike, k: int, sorted: bool = True, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('TopK', [input], {'k': k, 'sorted': sorted}, name))

def TopKV2(input: TensorLike, k: TensorLike, sorted: bool = True, index_type: DTypeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('TopKV2', [input, k], {'sorted': sorted, 'index_type': index_type}, name))

def Transpose(x: TensorLike, perm: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Transpose', [x, perm], {}, name))

def TruncateDiv(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TruncateDiv', [x, y], {}, name))

def TruncateMod(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TruncateMod', [x, y], {}, name))

def TruncatedNormal(shape: TensorLike, dtype: DTypeLike, seed: int = 0, seed2: int = 0, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('TruncatedNormal', [shape], {'dtype': dtype, 'seed': seed, 'seed2': seed2}, name))

def UnbatchDataset(input_dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('UnbatchDataset', [input_dataset], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def UnicodeDecode(input: TensorLike, input_encoding: str | bytes, errors: str | bytes = 'replace', replacement_char: int = 65533, replace_control_characters: bool = False, Tsplits: DTypeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('UnicodeDecode', [input], {'input_encoding': input_encoding, 'errors': errors, 'replacement_char': replacement_char, 'replace_control_characters': replace_control_characters, 'Tsplits': Tsplits}, name))

def UnicodeDecodeWithOffsets(input: TensorLike, input_encoding: str | bytes, errors: str | bytes = 'replace', replacement_char: int = 65533, replace_control_characters: bool = False, Tsplits: DTypeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('UnicodeDecodeWithOffsets', [input], {'input_encoding': input_encoding, 'errors': errors, 'replacement_char': replacement_char, 'replace_control_characters': replace_control_characters, 'Tsplits': Tsplits}, name))

def UnicodeEncode(input_values: TensorLike, input_splits: TensorLike, output_encoding: str | bytes, errors: str | bytes = 'replace', replacement_char: int = 65533, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('UnicodeEncode', [input_values, input_splits], {'output_encoding': output_encoding, 'errors': errors, 'replacement_char': replacement_char}, name))

def UniformCandidateSampler(true_classes: TensorLike, num_true: int, num_sampled: int, unique: bool, range_max: int, seed: int = 0, seed2: int = 0, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('UniformCandidateSampler', [true_classes], {'num_true': num_true, 'num_sampled': num_sampled, 'unique': unique, 'range_max': range_max, 'seed': seed, 'seed2': seed2}, name))

def Unique(x: TensorLike, out_idx: DTypeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('Unique', [x], {'out_idx': out_idx}, name))

def UniqueDataset(input_dataset: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('UniqueDataset', [input_dataset], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def UniqueV2(x: TensorLike, axis: TensorLike, out_idx: DTypeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor]', _apply('UniqueV2', [x, axis], {'out_idx': out_idx}, name))

def UniqueWithCounts(x: TensorLike, out_idx: DTypeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('UniqueWithCounts', [x], {'out_idx': out_idx}, name))

def UniqueWithCountsV2(x: TensorLike, axis: TensorLike, out_idx: DTypeLike | None = None, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]:
    return _t.cast('tuple[Tensor, Tensor, Tensor]', _apply('UniqueWithCountsV2', [x, axis], {'out_idx': out_idx}, name))

def Unpack(value: TensorLike, num: int, axis: int = 0, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('Unpack', [value], {'num': num, 'axis': axis}, name))

def UnravelIndex(indices: TensorLike, dims: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('UnravelIndex', [indices, dims], {}, name))

def UnsortedSegmentJoin(inputs: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, separator: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('UnsortedSegmentJoin', [inputs, segment_ids, num_segments], {'separator': separator}, name))

def UnsortedSegmentMax(data: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('UnsortedSegmentMax', [data, segment_ids, num_segments], {}, name))

def UnsortedSegmentMin(data: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('UnsortedSegmentMin', [data, segment_ids, num_segments], {}, name))

def UnsortedSegmentProd(data: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('UnsortedSegmentProd', [data, segment_ids, num_segments], {}, name))

def UnsortedSegmentSum(data: TensorLike, segment_ids: TensorLike, num_segments: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('UnsortedSegmentSum', [data, segment_ids, num_segments], {}, name))

def Unstage(dtypes: Sequence[DTypeLike], capacity: int = 0, memory_limit: int = 0, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('Unstage', [], {'dtypes': dtypes, 'capacity': capacity, 'memory_limit': memory_limit, 'container': container, 'shared_name': shared_name}, name))

def UnwrapDatasetVariant(input_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('UnwrapDatasetVariant', [input_handle], {}, name))

def UpperBound(sorted_inputs: TensorLike, values: TensorLike, out_type: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('UpperBound', [sorted_inputs, values], {'out_type': out_type}, name))

def VarHandleOp(dtype: DTypeLike, shape: ShapeLike, container: str | bytes = '', shared_name: str | bytes = '', debug_name: str | bytes = '', allowed_devices: Sequence[str | bytes] | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('VarHandleOp', [], {'dtype': dtype, 'shape': shape, 'container': container, 'shared_name': shared_name, 'debug_name': debug_name, 'allowed_devices': allowed_devices}, name))

def VarIsInitializedOp(resource: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('VarIsInitializedOp', [resource], {}, name))

def Variable(shape: ShapeLike, dtype: DTypeLike, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Variable', [], {'shape': shape, 'dtype': dtype, 'container': container, 'shared_name': shared_name}, name))

def VariableShape(input: TensorLike, out_type: DTypeLike | None = None, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('VariableShape', [input], {'out_type': out_type}, name))

def VariableV2(shape: ShapeLike, dtype: DTypeLike, container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('VariableV2', [], {'shape': shape, 'dtype': dtype, 'container': container, 'shared_name': shared_name}, name))

def Where(input: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Where', [input], {}, name))

def While(input: Sequence[TensorLike], cond: FunctionLike, body: FunctionLike, output_shapes: Sequence[ShapeLike] | None = None, parallel_iterations: int = 10, name: str | None = None) -> list[Tensor]:
    return _t.cast('list[Tensor]', _apply('While', [input], {'cond': cond, 'body': body, 'output_shapes': output_shapes, 'parallel_iterations': parallel_iterations}, name))

def WholeFileReader(container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('WholeFileReader', [], {'container': container, 'shared_name': shared_name}, name))

def WholeFileReaderV2(container: str | bytes = '', shared_name: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('WholeFileReaderV2', [], {'container': container, 'shared_name': shared_name}, name))

def WindowDataset(input_dataset: TensorLike, size: TensorLike, shift: TensorLike, stride: TensorLike, drop_remainder: TensorLike, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('WindowDataset', [input_dataset, size, shift, stride, drop_remainder], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))

def WrapDatasetVariant(input_handle: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('WrapDatasetVariant', [input_handle], {}, name))

def WriteAudioSummary(writer: TensorLike, step: TensorLike, tag: TensorLike, tensor: TensorLike, sample_rate: TensorLike, max_outputs: int = 3, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('WriteAudioSummary', [writer, step, tag, tensor, sample_rate], {'max_outputs': max_outputs}, name))

def WriteFile(filename: TensorLike, contents: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('WriteFile', [filename, contents], {}, name))

def WriteGraphSummary(writer: TensorLike, step: TensorLike, tensor: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('WriteGraphSummary', [writer, step, tensor], {}, name))

def WriteHistogramSummary(writer: TensorLike, step: TensorLike, tag: TensorLike, values: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('WriteHistogramSummary', [writer, step, tag, values], {}, name))

def WriteImageSummary(writer: TensorLike, step: TensorLike, tag: TensorLike, tensor: TensorLike, bad_color: TensorLike, max_images: int = 3, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('WriteImageSummary', [writer, step, tag, tensor, bad_color], {'max_images': max_images}, name))

def WriteRawProtoSummary(writer: TensorLike, step: TensorLike, tensor: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('WriteRawProtoSummary', [writer, step, tensor], {}, name))

def WriteScalarSummary(writer: TensorLike, step: TensorLike, tag: TensorLike, value: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('WriteScalarSummary', [writer, step, tag, value], {}, name))

def WriteSummary(writer: TensorLike, step: TensorLike, tensor: TensorLike, tag: TensorLike, summary_metadata: TensorLike, name: str | None = None) -> Operation:
    return _t.cast('Operation', _apply('WriteSummary', [writer, step, tensor, tag, summary_metadata], {}, name))

def Xdivy(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Xdivy', [x, y], {}, name))

def Xlog1py(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Xlog1py', [x, y], {}, name))

def Xlogy(x: TensorLike, y: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Xlogy', [x, y], {}, name))

def ZerosLike(x: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ZerosLike', [x], {}, name))

def Zeta(x: TensorLike, q: TensorLike, name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('Zeta', [x, q], {}, name))

def ZipDataset(input_datasets: Sequence[TensorLike], output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], metadata: str | bytes = '', name: str | None = None) -> Tensor:
    return _t.cast('Tensor', _apply('ZipDataset', [input_datasets], {'output_types': output_types, 'output_shapes': output_shapes, 'metadata': metadata}, name))
