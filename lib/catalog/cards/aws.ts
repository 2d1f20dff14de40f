export { s3Sink, s3Source } from './aws-s3'
export { sqsSink, sqsSource } from './aws-sqs'
