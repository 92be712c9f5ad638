kernelpad_layer(checks HOT USES vm ir)
