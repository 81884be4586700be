// Written by ./dev generate from the op table. Do not edit.
// clang-format off
package headrace;

/** Values for the optional attrs that the methods of {@link RawOps} list. */
public final class Attrs {
  private Attrs() {}

  public static Attr ncontextDense(long value) {
    return new Attr("Ncontext_dense", value);
  }

  public static Attr ncontextSparse(long value) {
    return new Attr("Ncontext_sparse", value);
  }

  public static Attr nfeatureListDense(long value) {
    return new Attr("Nfeature_list_dense", value);
  }

  public static Attr nfeatureListSparse(long value) {
    return new Attr("Nfeature_list_sparse", value);
  }

  public static Attr targmax(DataType value) {
    return new Attr("Targmax", value);
  }

  public static Attr tcomplex(DataType value) {
    return new Attr("Tcomplex", value);
  }

  public static Attr tout(DataType value) {
    return new Attr("Tout", value);
  }

  public static Attr treal(DataType value) {
    return new Attr("Treal", value);
  }

  public static Attr truncate(boolean value) {
    return new Attr("Truncate", value);
  }

  public static Attr tsplits(DataType value) {
    return new Attr("Tsplits", value);
  }

  public static Attr aIsSparse(boolean value) {
    return new Attr("a_is_sparse", value);
  }

  public static Attr acceptableFraction(float value) {
    return new Attr("acceptable_fraction", value);
  }

  public static Attr adjX(boolean value) {
    return new Attr("adj_x", value);
  }

  public static Attr adjY(boolean value) {
    return new Attr("adj_y", value);
  }

  public static Attr adjoint(boolean value) {
    return new Attr("adjoint", value);
  }

  public static Attr adjointA(boolean value) {
    return new Attr("adjoint_a", value);
  }

  public static Attr adjointB(boolean value) {
    return new Attr("adjoint_b", value);
  }

  public static Attr algorithm(long value) {
    return new Attr("algorithm", value);
  }

  public static Attr align(String value) {
    return new Attr("align", value);
  }

  public static Attr alignCorners(boolean value) {
    return new Attr("align_corners", value);
  }

  public static Attr allowMissingFiles(boolean value) {
    return new Attr("allow_missing_files", value);
  }

  public static Attr allowedDevices(String... value) {
    return new Attr("allowed_devices", value);
  }

  public static Attr alpha(float value) {
    return new Attr("alpha", value);
  }

  public static Attr antialias(boolean value) {
    return new Attr("antialias", value);
  }

  public static Attr areaRange(float... value) {
    return new Attr("area_range", value);
  }

  public static Attr aspectRatioRange(float... value) {
    return new Attr("aspect_ratio_range", value);
  }

  public static Attr autoShardPolicy(long value) {
    return new Attr("auto_shard_policy", value);
  }

  public static Attr axis(long value) {
    return new Attr("axis", value);
  }

  public static Attr bIsSparse(boolean value) {
    return new Attr("b_is_sparse", value);
  }

  public static Attr badColor(Tensor value) {
    return new Attr("bad_color", value);
  }

  public static Attr badIndicesPolicy(String value) {
    return new Attr("bad_indices_policy", value);
  }

  public static Attr batchDim(long value) {
    return new Attr("batch_dim", value);
  }

  public static Attr batchDims(long value) {
    return new Attr("batch_dims", value);
  }

  public static Attr beginMask(long value) {
    return new Attr("begin_mask", value);
  }

  public static Attr beta(float value) {
    return new Attr("beta", value);
  }

  public static Attr bias(float value) {
    return new Attr("bias", value);
  }

  public static Attr binaryOutput(boolean value) {
    return new Attr("binary_output", value);
  }

  public static Attr blankIndex(long value) {
    return new Attr("blank_index", value);
  }

  public static Attr bufferSizeMin(long value) {
    return new Attr("buffer_size_min", value);
  }

  public static Attr cancelPendingEnqueues(boolean value) {
    return new Attr("cancel_pending_enqueues", value);
  }

  public static Attr capacity(long value) {
    return new Attr("capacity", value);
  }

  public static Attr cardinalityOptions(String value) {
    return new Attr("cardinality_options", value);
  }

  public static Attr channels(long value) {
    return new Attr("channels", value);
  }

  public static Attr chromaDownsampling(boolean value) {
    return new Attr("chroma_downsampling", value);
  }

  public static Attr clearAfterRead(boolean value) {
    return new Attr("clear_after_read", value);
  }

  public static Attr clipBoxes(boolean value) {
    return new Attr("clip_boxes", value);
  }

  public static Attr componentTypes(DataType... value) {
    return new Attr("component_types", value);
  }

  public static Attr compression(long value) {
    return new Attr("compression", value);
  }

  public static Attr compressionType(String value) {
    return new Attr("compression_type", value);
  }

  public static Attr computeUv(boolean value) {
    return new Attr("compute_uv", value);
  }

  public static Attr computeV(boolean value) {
    return new Attr("compute_v", value);
  }

  public static Attr config(String value) {
    return new Attr("config", value);
  }

  public static Attr configProto(String value) {
    return new Attr("config_proto", value);
  }

  public static Attr container(String value) {
    return new Attr("container", value);
  }

  public static Attr contextDenseShapes(Shape... value) {
    return new Attr("context_dense_shapes", value);
  }

  public static Attr contextRaggedSplitTypes(DataType... value) {
    return new Attr("context_ragged_split_types", value);
  }

  public static Attr contextRaggedValueTypes(DataType... value) {
    return new Attr("context_ragged_value_types", value);
  }

  public static Attr contextSparseTypes(DataType... value) {
    return new Attr("context_sparse_types", value);
  }

  public static Attr cpuBudget(long value) {
    return new Attr("cpu_budget", value);
  }

  public static Attr ctcMergeRepeated(boolean value) {
    return new Attr("ctc_merge_repeated", value);
  }

  public static Attr dataFormat(String value) {
    return new Attr("data_format", value);
  }

  public static Attr dctCoefficientCount(long value) {
    return new Attr("dct_coefficient_count", value);
  }

  public static Attr dctMethod(String value) {
    return new Attr("dct_method", value);
  }

  public static Attr debugName(String value) {
    return new Attr("debug_name", value);
  }

  public static Attr deleteOldDirs(boolean value) {
    return new Attr("delete_old_dirs", value);
  }

  public static Attr delimiter(String value) {
    return new Attr("delimiter", value);
  }

  public static Attr densityUnit(String value) {
    return new Attr("density_unit", value);
  }

  public static Attr depthRadius(long value) {
    return new Attr("depth_radius", value);
  }

  public static Attr description(String value) {
    return new Attr("description", value);
  }

  public static Attr desiredChannels(long value) {
    return new Attr("desired_channels", value);
  }

  public static Attr desiredSamples(long value) {
    return new Attr("desired_samples", value);
  }

  public static Attr deterministic(String value) {
    return new Attr("deterministic", value);
  }

  public static Attr deterministic(boolean value) {
    return new Attr("deterministic", value);
  }

  public static Attr dilations(long... value) {
    return new Attr("dilations", value);
  }

  public static Attr displayName(String value) {
    return new Attr("display_name", value);
  }

  public static Attr distortion(float value) {
    return new Attr("distortion", value);
  }

  public static Attr dstFormat(String value) {
    return new Attr("dst_format", value);
  }

  public static Attr dtype(DataType value) {
    return new Attr("dtype", value);
  }

  public static Attr dynamicSize(boolean value) {
    return new Attr("dynamic_size", value);
  }

  public static Attr elementShape(Shape value) {
    return new Attr("element_shape", value);
  }

  public static Attr elementShapeExcept0(Shape value) {
    return new Attr("element_shape_except0", value);
  }

  public static Attr ellipsisMask(long value) {
    return new Attr("ellipsis_mask", value);
  }

  public static Attr encoding(String value) {
    return new Attr("encoding", value);
  }

  public static Attr end(String value) {
    return new Attr("end", value);
  }

  public static Attr endMask(long value) {
    return new Attr("end_mask", value);
  }

  public static Attr epsilon(float value) {
    return new Attr("epsilon", value);
  }

  public static Attr errorMsg(String value) {
    return new Attr("error_msg", value);
  }

  public static Attr errors(String value) {
    return new Attr("errors", value);
  }

  public static Attr exclusive(boolean value) {
    return new Attr("exclusive", value);
  }

  public static Attr executorType(String value) {
    return new Attr("executor_type", value);
  }

  public static Attr exitWithoutError(boolean value) {
    return new Attr("exit_without_error", value);
  }

  public static Attr expandAnimations(boolean value) {
    return new Attr("expand_animations", value);
  }

  public static Attr explicitPaddings(long... value) {
    return new Attr("explicit_paddings", value);
  }

  public static Attr exponentialAvgFactor(float value) {
    return new Attr("exponential_avg_factor", value);
  }

  public static Attr externalStatePolicy(long value) {
    return new Attr("external_state_policy", value);
  }

  public static Attr extrapolationValue(float value) {
    return new Attr("extrapolation_value", value);
  }

  public static Attr fancyUpscaling(boolean value) {
    return new Attr("fancy_upscaling", value);
  }

  public static Attr fast(boolean value) {
    return new Attr("fast", value);
  }

  public static Attr featureListDenseShapes(Shape... value) {
    return new Attr("feature_list_dense_shapes", value);
  }

  public static Attr featureListDenseTypes(DataType... value) {
    return new Attr("feature_list_dense_types", value);
  }

  public static Attr featureListRaggedSplitTypes(DataType... value) {
    return new Attr("feature_list_ragged_split_types", value);
  }

  public static Attr featureListRaggedValueTypes(DataType... value) {
    return new Attr("feature_list_ragged_value_types", value);
  }

  public static Attr featureListSparseTypes(DataType... value) {
    return new Attr("feature_list_sparse_types", value);
  }

  public static Attr fieldDelim(String value) {
    return new Attr("field_delim", value);
  }

  public static Attr fill(String value) {
    return new Attr("fill", value);
  }

  public static Attr fillMode(String value) {
    return new Attr("fill_mode", value);
  }

  public static Attr filterbankChannelCount(long value) {
    return new Attr("filterbank_channel_count", value);
  }

  public static Attr firstN(long value) {
    return new Attr("first_n", value);
  }

  public static Attr footerBytes(long value) {
    return new Attr("footer_bytes", value);
  }

  public static Attr forceSynchronous(boolean value) {
    return new Attr("force_synchronous", value);
  }

  public static Attr format(String value) {
    return new Attr("format", value);
  }

  public static Attr fullMatrices(boolean value) {
    return new Attr("full_matrices", value);
  }

  public static Attr gradA(boolean value) {
    return new Attr("grad_a", value);
  }

  public static Attr gradB(boolean value) {
    return new Attr("grad_b", value);
  }

  public static Attr gradX(boolean value) {
    return new Attr("grad_x", value);
  }

  public static Attr gradY(boolean value) {
    return new Attr("grad_y", value);
  }

  public static Attr groups(long value) {
    return new Attr("groups", value);
  }

  public static Attr halfPixelCenters(boolean value) {
    return new Attr("half_pixel_centers", value);
  }

  public static Attr hasCapturedRef(boolean value) {
    return new Attr("has_captured_ref", value);
  }

  public static Attr headerBytes(long value) {
    return new Attr("header_bytes", value);
  }

  public static Attr hopBytes(long value) {
    return new Attr("hop_bytes", value);
  }

  public static Attr identicalElementShapes(boolean value) {
    return new Attr("identical_element_shapes", value);
  }

  public static Attr ignoreLongerOutputsThanInputs(boolean value) {
    return new Attr("ignore_longer_outputs_than_inputs", value);
  }

  public static Attr ignoreLookupError(boolean value) {
    return new Attr("ignore_lookup_error", value);
  }

  public static Attr includeBatchInIndex(boolean value) {
    return new Attr("include_batch_in_index", value);
  }

  public static Attr incompatibleShapeError(boolean value) {
    return new Attr("incompatible_shape_error", value);
  }

  public static Attr indexType(DataType value) {
    return new Attr("index_type", value);
  }

  public static Attr init(boolean value) {
    return new Attr("init", value);
  }

  public static Attr initialNumBuckets(long value) {
    return new Attr("initial_num_buckets", value);
  }

  public static Attr inputMax(float value) {
    return new Attr("input_max", value);
  }

  public static Attr inputMin(float value) {
    return new Attr("input_min", value);
  }

  public static Attr iouThreshold(float value) {
    return new Attr("iou_threshold", value);
  }

  public static Attr isAsync(boolean value) {
    return new Attr("is_async", value);
  }

  public static Attr isConstant(boolean value) {
    return new Attr("is_constant", value);
  }

  public static Attr isFiles(boolean value) {
    return new Attr("is_files", value);
  }

  public static Attr isTraining(boolean value) {
    return new Attr("is_training", value);
  }

  public static Attr keepDims(boolean value) {
    return new Attr("keep_dims", value);
  }

  public static Attr kernelType(String value) {
    return new Attr("kernel_type", value);
  }

  public static Attr labels(String... value) {
    return new Attr("labels", value);
  }

  public static Attr legacyAutotune(boolean value) {
    return new Attr("legacy_autotune", value);
  }

  public static Attr littleEndian(boolean value) {
    return new Attr("little_endian", value);
  }

  public static Attr logWarning(boolean value) {
    return new Attr("log_warning", value);
  }

  public static Attr lower(boolean value) {
    return new Attr("lower", value);
  }

  public static Attr lowerFrequencyLimit(float value) {
    return new Attr("lower_frequency_limit", value);
  }

  public static Attr magnitudeSquared(boolean value) {
    return new Attr("magnitude_squared", value);
  }

  public static Attr max(float value) {
    return new Attr("max", value);
  }

  public static Attr maxAttempts(long value) {
    return new Attr("max_attempts", value);
  }

  public static Attr maxImages(long value) {
    return new Attr("max_images", value);
  }

  public static Attr maxLoadFactor(float value) {
    return new Attr("max_load_factor", value);
  }

  public static Attr maxOutputs(long value) {
    return new Attr("max_outputs", value);
  }

  public static Attr maxlength(long value) {
    return new Attr("maxlength", value);
  }

  public static Attr maxsplit(long value) {
    return new Attr("maxsplit", value);
  }

  public static Attr memoryLimit(long value) {
    return new Attr("memory_limit", value);
  }

  public static Attr mergeRepeated(boolean value) {
    return new Attr("merge_repeated", value);
  }

  public static Attr message(String value) {
    return new Attr("message", value);
  }

  public static Attr metadata(String value) {
    return new Attr("metadata", value);
  }

  public static Attr method(String value) {
    return new Attr("method", value);
  }

  public static Attr min(float value) {
    return new Attr("min", value);
  }

  public static Attr minAfterDequeue(long value) {
    return new Attr("min_after_dequeue", value);
  }

  public static Attr minObjectCovered(float value) {
    return new Attr("min_object_covered", value);
  }

  public static Attr minlength(long value) {
    return new Attr("minlength", value);
  }

  public static Attr multiplyLinearByLr(boolean value) {
    return new Attr("multiply_linear_by_lr", value);
  }

  public static Attr naValue(String value) {
    return new Attr("na_value", value);
  }

  public static Attr narrowRange(boolean value) {
    return new Attr("narrow_range", value);
  }

  public static Attr newAxisMask(long value) {
    return new Attr("new_axis_mask", value);
  }

  public static Attr normalize(boolean value) {
    return new Attr("normalize", value);
  }

  public static Attr numBits(long value) {
    return new Attr("num_bits", value);
  }

  public static Attr numElements(long value) {
    return new Attr("num_elements", value);
  }

  public static Attr numReplicas(long value) {
    return new Attr("num_replicas", value);
  }

  public static Attr numReservedIds(long value) {
    return new Attr("num_reserved_ids", value);
  }

  public static Attr numShards(long value) {
    return new Attr("num_shards", value);
  }

  public static Attr offset(long value) {
    return new Attr("offset", value);
  }

  public static Attr optimizationConfigs(String... value) {
    return new Attr("optimization_configs", value);
  }

  public static Attr optimizeSize(boolean value) {
    return new Attr("optimize_size", value);
  }

  public static Attr outIdx(DataType value) {
    return new Attr("out_idx", value);
  }

  public static Attr outType(DataType value) {
    return new Attr("out_type", value);
  }

  public static Attr outputDtype(DataType value) {
    return new Attr("output_dtype", value);
  }

  public static Attr outputIdxType(DataType value) {
    return new Attr("output_idx_type", value);
  }

  public static Attr outputShapes(Shape... value) {
    return new Attr("output_shapes", value);
  }

  public static Attr outputStream(String value) {
    return new Attr("output_stream", value);
  }

  public static Attr outputType(DataType value) {
    return new Attr("output_type", value);
  }

  public static Attr outputTypes(DataType... value) {
    return new Attr("output_types", value);
  }

  public static Attr overlapping(boolean value) {
    return new Attr("overlapping", value);
  }

  public static Attr pad(boolean value) {
    return new Attr("pad", value);
  }

  public static Attr padPerClass(boolean value) {
    return new Attr("pad_per_class", value);
  }

  public static Attr padToMaxOutputSize(boolean value) {
    return new Attr("pad_to_max_output_size", value);
  }

  public static Attr parallelCopy(boolean value) {
    return new Attr("parallel_copy", value);
  }

  public static Attr parallelIterations(long value) {
    return new Attr("parallel_iterations", value);
  }

  public static Attr placeholder(String value) {
    return new Attr("placeholder", value);
  }

  public static Attr precision(long value) {
    return new Attr("precision", value);
  }

  public static Attr preprocessCollapseRepeated(boolean value) {
    return new Attr("preprocess_collapse_repeated", value);
  }

  public static Attr preserveCardinality(boolean value) {
    return new Attr("preserve_cardinality", value);
  }

  public static Attr progressive(boolean value) {
    return new Attr("progressive", value);
  }

  public static Attr pseudoRandom(boolean value) {
    return new Attr("pseudo_random", value);
  }

  public static Attr quality(long value) {
    return new Attr("quality", value);
  }

  public static Attr raggedKeys(String... value) {
    return new Attr("ragged_keys", value);
  }

  public static Attr raggedSplitTypes(DataType... value) {
    return new Attr("ragged_split_types", value);
  }

  public static Attr raggedValueTypes(DataType... value) {
    return new Attr("ragged_value_types", value);
  }

  public static Attr ramBudget(long value) {
    return new Attr("ram_budget", value);
  }

  public static Attr rangeGiven(boolean value) {
    return new Attr("range_given", value);
  }

  public static Attr ratio(long value) {
    return new Attr("ratio", value);
  }

  public static Attr reductionType(String value) {
    return new Attr("reduction_type", value);
  }

  public static Attr replaceControlCharacters(boolean value) {
    return new Attr("replace_control_characters", value);
  }

  public static Attr replaceGlobal(boolean value) {
    return new Attr("replace_global", value);
  }

  public static Attr replacementChar(long value) {
    return new Attr("replacement_char", value);
  }

  public static Attr replicateOnSplit(boolean value) {
    return new Attr("replicate_on_split", value);
  }

  public static Attr requireNonEmpty(boolean value) {
    return new Attr("require_non_empty", value);
  }

  public static Attr rerandomizeEachIteration(boolean value) {
    return new Attr("rerandomize_each_iteration", value);
  }

  public static Attr reshuffleEachIteration(boolean value) {
    return new Attr("reshuffle_each_iteration", value);
  }

  public static Attr resizeIfIndexOutOfBounds(boolean value) {
    return new Attr("resize_if_index_out_of_bounds", value);
  }

  public static Attr reverse(boolean value) {
    return new Attr("reverse", value);
  }

  public static Attr roundMode(String value) {
    return new Attr("round_mode", value);
  }

  public static Attr scientific(boolean value) {
    return new Attr("scientific", value);
  }

  public static Attr seed(long value) {
    return new Attr("seed", value);
  }

  public static Attr seed2(long value) {
    return new Attr("seed2", value);
  }

  public static Attr selectCols(long... value) {
    return new Attr("select_cols", value);
  }

  public static Attr separator(String value) {
    return new Attr("separator", value);
  }

  public static Attr shape(Shape value) {
    return new Attr("shape", value);
  }

  public static Attr shapes(Shape... value) {
    return new Attr("shapes", value);
  }

  public static Attr shard(long value) {
    return new Attr("shard", value);
  }

  public static Attr sharedName(String value) {
    return new Attr("shared_name", value);
  }

  public static Attr shortest(boolean value) {
    return new Attr("shortest", value);
  }

  public static Attr shrinkAxisMask(long value) {
    return new Attr("shrink_axis_mask", value);
  }

  public static Attr signedInput(boolean value) {
    return new Attr("signed_input", value);
  }

  public static Attr skipEmpty(boolean value) {
    return new Attr("skip_empty", value);
  }

  public static Attr skipHeaderLines(long value) {
    return new Attr("skip_header_lines", value);
  }

  public static Attr slackPeriod(long value) {
    return new Attr("slack_period", value);
  }

  public static Attr sloppy(boolean value) {
    return new Attr("sloppy", value);
  }

  public static Attr sorted(boolean value) {
    return new Attr("sorted", value);
  }

  public static Attr sparseGradient(boolean value) {
    return new Attr("sparse_gradient", value);
  }

  public static Attr squeezeDims(long... value) {
    return new Attr("squeeze_dims", value);
  }

  public static Attr srcFormat(String value) {
    return new Attr("src_format", value);
  }

  public static Attr stackName(String value) {
    return new Attr("stack_name", value);
  }

  public static Attr stopOnEmptyDataset(boolean value) {
    return new Attr("stop_on_empty_dataset", value);
  }

  public static Attr summarize(long value) {
    return new Attr("summarize", value);
  }

  public static Attr swapMemory(boolean value) {
    return new Attr("swap_memory", value);
  }

  public static Attr template(String value) {
    return new Attr("template", value);
  }

  public static Attr tensorArrayName(String value) {
    return new Attr("tensor_array_name", value);
  }

  public static Attr timeoutMs(long value) {
    return new Attr("timeout_ms", value);
  }

  public static Attr tolerance(float value) {
    return new Attr("tolerance", value);
  }

  public static Attr transposeA(boolean value) {
    return new Attr("transpose_a", value);
  }

  public static Attr transposeB(boolean value) {
    return new Attr("transpose_b", value);
  }

  public static Attr tryRecoverTruncated(boolean value) {
    return new Attr("try_recover_truncated", value);
  }

  public static Attr unigrams(float... value) {
    return new Attr("unigrams", value);
  }

  public static Attr unit(String value) {
    return new Attr("unit", value);
  }

  public static Attr updateSlots(boolean value) {
    return new Attr("update_slots", value);
  }

  public static Attr upperFrequencyLimit(float value) {
    return new Attr("upper_frequency_limit", value);
  }

  public static Attr useCudnnOnGpu(boolean value) {
    return new Attr("use_cudnn_on_gpu", value);
  }

  public static Attr useDefaultDevice(boolean value) {
    return new Attr("use_default_device", value);
  }

  public static Attr useFallback(boolean value) {
    return new Attr("use_fallback", value);
  }

  public static Attr useImageIfNoBoundingBoxes(boolean value) {
    return new Attr("use_image_if_no_bounding_boxes", value);
  }

  public static Attr useInterOpParallelism(boolean value) {
    return new Attr("use_inter_op_parallelism", value);
  }

  public static Attr useLocking(boolean value) {
    return new Attr("use_locking", value);
  }

  public static Attr useNesterov(boolean value) {
    return new Attr("use_nesterov", value);
  }

  public static Attr useNodeNameSharing(boolean value) {
    return new Attr("use_node_name_sharing", value);
  }

  public static Attr useQuoteDelim(boolean value) {
    return new Attr("use_quote_delim", value);
  }

  public static Attr useUnboundedThreadpool(boolean value) {
    return new Attr("use_unbounded_threadpool", value);
  }

  public static Attr validateIndices(boolean value) {
    return new Attr("validate_indices", value);
  }

  public static Attr validateShape(boolean value) {
    return new Attr("validate_shape", value);
  }

  public static Attr valueShape(Shape value) {
    return new Attr("value_shape", value);
  }

  public static Attr varName(String value) {
    return new Attr("var_name", value);
  }

  public static Attr vocabFile(String value) {
    return new Attr("vocab_file", value);
  }

  public static Attr vocabSize(long value) {
    return new Attr("vocab_size", value);
  }

  public static Attr width(long value) {
    return new Attr("width", value);
  }

  public static Attr xDensity(long value) {
    return new Attr("x_density", value);
  }

  public static Attr xmpMetadata(String value) {
    return new Attr("xmp_metadata", value);
  }

  public static Attr yDensity(long value) {
    return new Attr("y_density", value);
  }
}
