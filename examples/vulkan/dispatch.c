/* Runs a compute shader once over the numbers 1 to 32, on the first Vulkan device, and prints what it leaves. */
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

enum { kCount = 32, kMaxWords = 1 << 16, kMaxFamilies = 16 };

static void check(VkResult result, const char* call) {
  if (result >= VK_SUCCESS) return;
  fprintf(stderr, "%s gave %d\n", call, result);
  exit(EXIT_FAILURE);
}
#define CHECK(call) check(call, #call)
#define INFO(Name, KIND, ...) (&(Vk##Name){VK_STRUCTURE_TYPE_##KIND, __VA_ARGS__})

static VkPhysicalDevice physical;
static VkDevice device;
static uint32_t family;

static void openDevice(void) {
  VkInstance instance;
  const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  CHECK(vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO, .pApplicationInfo = &application), NULL,
                         &instance));
  uint32_t count = 1;
  CHECK(vkEnumeratePhysicalDevices(instance, &count, &physical));
  check(count ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED, "the search for a device");
  VkQueueFamilyProperties families[kMaxFamilies];
  count = kMaxFamilies;
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
  while (family + 1 < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT)) ++family;
  const float priority = 1;
  const VkDeviceQueueCreateInfo* queue =
      INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = family, .queueCount = 1,
           .pQueuePriorities = &priority);
  CHECK(vkCreateDevice(
      physical, INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = queue), NULL,
      &device));
}

/* Gives the buffer's contents, which the host can read and write. */
static uint32_t* makeBuffer(VkBuffer* buffer) {
  CHECK(vkCreateBuffer(device,
                       INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = kCount * sizeof(uint32_t),
                            .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
                       NULL, buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, *buffer, &needs);
  VkPhysicalDeviceMemoryProperties kinds;
  vkGetPhysicalDeviceMemoryProperties(physical, &kinds);
  const VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  uint32_t kind = 0;
  while (!(needs.memoryTypeBits >> kind & 1) || (kinds.memoryTypes[kind].propertyFlags & wanted) != wanted) ++kind;
  VkDeviceMemory memory;
  CHECK(vkAllocateMemory(
      device, INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = kind),
      NULL, &memory));
  CHECK(vkBindBufferMemory(device, *buffer, memory, 0));
  void* contents;
  CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &contents));
  return contents;
}

/* Binding 0 of set 0, as the shader asks. */
static VkDescriptorSet bindBuffer(VkBuffer buffer, VkPipelineLayout* layout) {
  const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  const VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  VkDescriptorSetLayout setLayout;
  CHECK(vkCreateDescriptorSetLayout(
      device,
      INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &binding),
      NULL, &setLayout));
  CHECK(vkCreatePipelineLayout(
      device,
      INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &setLayout), NULL,
      layout));
  VkDescriptorPool pool;
  const VkDescriptorPoolSize size = {type, 1};
  CHECK(vkCreateDescriptorPool(device,
                               INFO(DescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                    .poolSizeCount = 1, .pPoolSizes = &size),
                               NULL, &pool));
  VkDescriptorSet set;
  CHECK(vkAllocateDescriptorSets(device,
                                 INFO(DescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = pool,
                                      .descriptorSetCount = 1, .pSetLayouts = &setLayout),
                                 &set));
  const VkDescriptorBufferInfo range = {buffer, 0, VK_WHOLE_SIZE};
  vkUpdateDescriptorSets(device, 1,
                         INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = set, .descriptorCount = 1,
                              .descriptorType = type, .pBufferInfo = &range),
                         0, NULL);
  return set;
}

static VkPipeline loadShader(const char* path, VkPipelineLayout layout) {
  static uint32_t words[kMaxWords];
  FILE* file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(EXIT_FAILURE);
  }
  const size_t size = fread(words, 1, sizeof words, file);
  fclose(file);
  VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                           .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"};
  CHECK(vkCreateShaderModule(device,
                             INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = words),
                             NULL, &stage.module));
  VkPipeline pipeline;
  CHECK(vkCreateComputePipelines(
      device, VK_NULL_HANDLE, 1,
      INFO(ComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .stage = stage, .layout = layout), NULL,
      &pipeline));
  return pipeline;
}

static void dispatch(VkPipeline pipeline, VkPipelineLayout layout, VkDescriptorSet set) {
  VkCommandPool pool;
  CHECK(vkCreateCommandPool(device, INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family),
                            NULL, &pool));
  VkCommandBuffer commands;
  CHECK(vkAllocateCommandBuffers(
      device,
      INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1),
      &commands));
  CHECK(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO, .flags = 0)));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
  vkCmdDispatch(commands, 1, 1, 1);
  const VkMemoryBarrier* toHost = INFO(MemoryBarrier, MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                       .dstAccessMask = VK_ACCESS_HOST_READ_BIT);
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, toHost, 0,
                       NULL, 0, NULL);
  CHECK(vkEndCommandBuffer(commands));
  VkQueue queue;
  vkGetDeviceQueue(device, family, 0, &queue);
  CHECK(vkQueueSubmit(queue, 1, INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands),
                      VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(queue));
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: %s SHADER.spv\n", argv[0]);
    return EXIT_FAILURE;
  }
  openDevice();
  VkBuffer buffer;
  uint32_t* numbers = makeBuffer(&buffer);
  for (uint32_t i = 0; i < kCount; ++i) numbers[i] = i + 1;
  VkPipelineLayout layout;
  VkDescriptorSet set = bindBuffer(buffer, &layout);
  dispatch(loadShader(argv[1], layout), layout, set);
  for (uint32_t i = 0; i < kCount; ++i) printf("%u%c", numbers[i], i + 1 < kCount ? ' ' : '\n');
  return EXIT_SUCCESS;
}
