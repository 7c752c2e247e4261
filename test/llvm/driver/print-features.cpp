// Prints, as JSON, the features that LLVM turns on for each processor and for each feature of a triple.
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

int main(int, char **words) {
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  Triple triple(words[1]);
  std::string error;
  std::unique_ptr<MCSubtargetInfo> info(TargetRegistry::lookupTarget(triple, error)->createMCSubtargetInfo(triple, "", ""));
  auto turnedOn = [&](StringRef processor, const std::string &features) {
    info->setDefaultFeatures(processor, "", features);
    json::Array names;
    for (const auto &feature : info->getEnabledProcessorFeatures()) names.push_back(feature.Key);
    return names;
  };
  json::Object processors, features;
  for (const auto &row : info->getAllProcessorDescriptions()) processors[row.Key] = turnedOn(row.Key, "");
  for (const auto &row : info->getAllProcessorFeatures()) features[row.Key] = turnedOn("", std::string("+") + row.Key);
  outs() << json::Value(json::Object{{"processors", std::move(processors)}, {"features", std::move(features)}});
}
